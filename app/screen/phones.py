"""Whether the fight is being shared with the players' phones. That outlasts a view, so phones follow the crew."""

from typing import TYPE_CHECKING

from attrs import define

from firefight.app.web.share_address import ShareAddress

if TYPE_CHECKING:
    from firefight.app.web.sharing import Sharing


@define
class Phones:
    address: ShareAddress
    sharing: "Sharing | None" = None

    @property
    def are_wanted(self) -> bool:
        return bool(self.sharing or self.address.at_once)

    def stop(self) -> None:
        sharing, self.sharing = self.sharing, None
        if sharing:
            sharing.stop()

    def count_for(self, session: object) -> str:
        """Such as `phones 3/4`, if it is this session that is being shared."""
        if not (self.sharing and self.sharing.players.session is session):
            return ""
        crew = self.sharing.players.listed()
        return f"phones {sum(bool(self.sharing.pages_open(name)) for name in crew)}/{len(crew)}"
