"""The finale's scoreboard. Of a team's kit it shows only whether it was right."""

from msgspec import Struct

from robokit.web.site import Site


class _Row(Struct):
    id: int
    team: str
    colour: str
    right: list[bool]


class Board(Struct):
    title: str
    story: str
    picture: str
    post: str
    wanted: str
    played: int
    to_go: int
    is_ranked: bool
    is_over: bool
    teams: list[_Row]


class FinaleNews(Struct, tag="finale"):
    board: Board | None = None


def finale_news(site: Site) -> FinaleNews:
    if (game := site.finale.game) is None:
        return FinaleNews()
    rows = [
        _Row(group.id, group.name, group.colour, [group.id in each.right for each in game.played])
        for group in site.room.teams_present()
    ]
    board = Board(
        title=game.title,
        story=game.story,
        picture=game.picture,
        post=game.played[-1].post if game.played else "",
        wanted=game.played[-1].wanted if game.played else "",
        played=len(game.played),
        to_go=game.length - game.scripted,
        is_ranked=game.is_ranked,
        is_over=game.is_over,
        teams=rows,
    )
    return FinaleNews(board)
