"""The page's server, without a browser."""

import aiohttp
import yarl

from bot.sandbox import opening, web


async def test_nothing_is_served_without_the_token_or_to_the_wrong_person():
    async with (
        opening.open_table("fading-suns") as server,
        web.listening(server, opening.welcome("fading-suns")) as address,
        aiohttp.ClientSession() as client,
    ):

        async def status(path, **asked):
            async with client.request(
                "POST" if asked else "GET", url.join(yarl.URL(path)), json=asked
            ) as response:
                return response.status

        url = yarl.URL(address)
        assert url.host == "127.0.0.1"
        assert await status("") == 200
        assert [await status(path) for path in ("/", "/main.js", "/wrong/", "/é/")] == [403] * 4
        assert await status("/api/view", person="GM") == 403
        assert await status("missing.js") == 404

        player, whispers = server.people["Player-1"], server.places[-1]
        assert await status("api/command", person="Player-2", place=str(whispers.id), text="/party") == 400
        await server.command(player, server.channel, "/character export")
        (private,) = server.channel.history(viewer=player)
        assert await status(f"files/Player-1/{private.id}/erian.json") == 200
        assert await status(f"files/Player-2/{private.id}/erian.json") == 400


async def test_the_page_is_told_whom_each_person_plays_now():
    async with (
        opening.open_table("fading-suns") as server,
        web.listening(server, opening.welcome("fading-suns")) as address,
        aiohttp.ClientSession() as client,
    ):
        await server.command(server.people["Player-1"], server.channel, "/character create name:Mira")
        await server.command(server.people["Player-1"], server.channel, "/character use name:Mira")
        async with client.post(yarl.URL(address).join(yarl.URL("api/view")), json={"person": "GM"}) as response:
            people = (await response.json())["people"]
        assert [person["plays"] for person in people] == ["Mira", "Lys", None]
