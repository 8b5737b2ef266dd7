"""A rename can say which name it replaces, so that it never overwrites a newer one that its sender has not seen."""

from engine.values import Name, NotNow, Value, check_name


class Was(Value, frozen=True):
    """What the sender last saw. Whatever is left out is replaced unseen."""

    name: Name | None = None


class Rename(Value, frozen=True):
    name: Name
    was: Was = Was()

    def replacing(self, present: str, what: str) -> str:
        """The new name, if it may take the place of this one."""
        check_name(self.name, "name")
        check_unchanged(self.was.name, present, self.name, what)
        return self.name


class RenamedMeanwhile(NotNow):
    code = "renamed"


def check_unchanged(seen: str | None, present: str, wanted: str, what: str) -> None:
    if seen is not None and present not in (seen, wanted):
        raise RenamedMeanwhile(f"was: someone else has changed {what} to “{present}” meanwhile")
