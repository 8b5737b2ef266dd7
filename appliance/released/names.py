"""Where each released name is now. `tests/fixtures/released-names.txt` lists the names that must resolve."""

MODULES: dict[str, str | None] = {
    "appliance.agenda": "appliance.timers",
    "appliance.audience": "appliance.clients.clients",
    "appliance.fingers": "appliance.inputs.virtual",
    "appliance.loop": "appliance.box.loop",
    "appliance.machine": "appliance.system.gpio",
    "appliance.messages": "appliance.clients.messages",
    "appliance.outputs": "appliance.box.outputs",
    "appliance.phones": "appliance.clients.phones",
    "appliance.pin": "appliance.system.passcode",
    "appliance.room": "appliance.clients.room",
    "appliance.setup": None,
    "appliance.setup.doctor": "appliance.system.doctor",
    "appliance.setup.install": "appliance.system.install",
    "appliance.setup.network": "appliance.system.network",
    "appliance.setup.selftest": "appliance.system.selftest",
    "appliance.setup.service": "appliance.system.service",
    "appliance.setup.system": "appliance.system.machine",
    "appliance.surroundings": "appliance.box.platform",
    "appliance.switches": "appliance.inputs.source",
    "appliance.voice.ear": "appliance.voice.judge",
    "appliance.wizard": "appliance.inputs.wizard",
    "engine.arbiter": "engine.timing.arbiter",
    "engine.cards": "engine.penguin.cards",
    "engine.commands": "engine.game.commands",
    "engine.edge_filter": "engine.timing.edge_filter",
    "engine.hold": "engine.timing.hold",
    "engine.link": "engine.timing.link",
    "engine.lobby": "engine.game.lobby",
    "engine.panic.plug": "engine.panic.spec",
    "engine.penguin.plug": "engine.penguin.spec",
    "engine.penguin.race": "engine.timing.race",
    "engine.penguin.upkeep": "engine.penguin.between_cards",
    "engine.plug": "engine.game.spec",
    "engine.signals": "engine.timing.signals",
    "engine.timeline": "engine.timing.timeline",
    "engine.views": "engine.game.views",
    "hardware.buttons": "hardware.inputs.buttons",
    "hardware.frames": "hardware.display.frames",
    "hardware.kernel_buttons": "hardware.inputs.gpio",
    "hardware.matrix": "hardware.display.matrix",
    "hardware.microphone": "hardware.sound.microphone",
    "hardware.mock_buttons": "hardware.inputs.mock",
    "hardware.pages": "hardware.display.pages",
    "hardware.panel": "hardware.display.panel",
    "hardware.sounds": "hardware.sound.tunes",
    "hardware.speaker": "hardware.sound.speaker",
    "hardware.spi": "hardware.display.spi",
    "hardware.ws2812": "hardware.display.ws2812",
}
"""Modules that are gone, each with its successor if it has one."""

NAMES: dict[str, dict[str, str]] = {
    "appliance.agenda": {"Agenda": "appliance.timers:Timers"},
    "appliance.box": dict.fromkeys(
        ("Box", "SLOW_DISK", "RECORDS_KEEP", "KIOSK_LENGTH", "FULL_LENGTH"), "appliance.box.box"
    ),
    "appliance.surroundings": {"Surroundings": "appliance.box.platform:Platform"},
    "engine.cards": {"Demand": "engine.words.demand"},
    "hardware.buttons": {"HardwareFault": "hardware.fault"},
}
"""Names that went elsewhere than their module: to `module`, or to `module:new_name`."""

MEMBERS: dict[str, dict[str, str]] = {}
"""Members that a class of today has lost, each with the function in `engine.py` that reads it from an instance."""
