"""Messages that Discord refused, or that others deleted, are dealt with when the chance comes."""

from tests.support.discord import reading


def refuse_messages(game, code, times=1):
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=code, times=times)


async def invite_the_bot(game, thread):
    game.env.backend.faults.clear()
    bot = {"id": thread.id, "user_id": game.bot.user.id, "join_timestamp": "2026-01-01", "flags": 0}
    joined = {"id": thread.id, "guild_id": game.guild.id, "member_count": 3, "added_members": [bot]}
    game.env.backend.emit("THREAD_MEMBERS_UPDATE", joined)
    await game.env.settle()


async def test_a_private_threads_tracker_comes_when_the_bot_joins_that_thread_and_goes_with_its_fight(game):
    cellar, attic = await game.thread("cellar", private=True), await game.thread("attic", private=True)
    refuse_messages(game, 50001, times=None)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await invite_the_bot(game, attic)
    assert cellar.pinned_messages() == []

    await invite_the_bot(game, cellar)
    assert reading(game.tracker(cellar)).splitlines()[0] == "📌 Round 1: Erian to act"
    await game.do(game.gm, "fight end", at=cellar)
    assert cellar.pinned_messages() == []


async def test_a_tracker_whose_map_is_refused_goes_without_it(game):
    refuse_messages(game, 50013)
    await game.do(game.gm, "fight start", places="Gate 0, Yard 20")
    assert game.tracker().attachments == []
    assert "Yard" in reading(game.tracker())


async def test_a_call_that_missed_an_answer_shows_it_after_a_restart(game):
    called = await game.do(game.gm, "call", skill="Observe")

    def as_it_reads_now():
        return next(reading(message) for message in game.channel.history() if message.id == called.message.id)

    game.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await game.do(game.ann, "roll", skill="Observe", dice=[6, 5])
    assert "Erian ⏳ to roll" in as_it_reads_now()
    await game.restart()
    assert "Erian ✅" in as_it_reads_now()


async def test_posts_that_are_deleted_singly_or_together_leave_the_record(game):
    for word in ("Alpha", "Bravo", "Charlie", "Delta"):
        await game.do(game.ann, "say", text=word)
    alpha, bravo, charlie, _delta = game.posts()
    channel = game.bot.get_channel(game.channel.id)
    await channel.delete_messages([alpha])
    await channel.delete_messages([bravo, charlie])
    await game.env.settle()

    log = (await game.file(await game.do(game.bob, "table log"))).decode()
    assert [word for word in ("Alpha", "Bravo", "Charlie", "Delta") if word in log] == ["Delta"]
