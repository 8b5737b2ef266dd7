"""What a report says of a pupil's attendance and first tries."""

from engine.wording import add_section

say_of_pupil = add_section(
    "pupil",
    {
        "did-not-play": "Did not play",
        "no-device": "No device for {count} of {of} cards",
        "first-tries": "{right} of {of} right at the first try",
    },
)
