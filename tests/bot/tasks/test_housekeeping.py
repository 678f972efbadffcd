"""The daily backup, and keeping track of which servers still have the bot."""

from types import SimpleNamespace

DAY = 24 * 3600


def now(game):
    return int(game.env.now().timestamp())


def backups(game):
    return list(game.settings.backup_folder.glob("*-daily-*.db"))


async def give_a_command(game, server, *, from_own_account=False):
    interaction = SimpleNamespace(
        guild_id=server,
        is_user_integration=lambda: from_own_account,
        is_guild_integration=lambda: not from_own_account,
    )
    with game.env.time_context():
        await game.bot.get_cog("Housekeeping").on_interaction(interaction)


async def test_backups_begin_with_the_first_table_and_only_the_newest_are_kept(start):
    async with start(backups_kept=2) as game:
        await game.env.advance_time(DAY + 1)
        assert backups(game) == []
        await game.do(game.gm, "table setup")
        for expected in (1, 2, 2):
            await game.env.advance_time(DAY)
            assert len(backups(game)) == expected


async def test_an_old_copy_from_an_upgrade_is_deleted_though_backups_are_off(blank, tmp_path):
    copy = tmp_path / "test-upgrade-2020-01-01-120000.db"
    copy.write_bytes(b"")
    await blank.do(blank.gm, "table setup")
    await blank.env.advance_time(DAY + 1)
    assert not copy.exists()
    assert backups(blank) == []


async def test_the_days_of_grace_begin_when_a_server_removes_the_bot(blank):
    await blank.do(blank.gm, "table setup")
    blank.env.backend.emit("GUILD_DELETE", {"id": str(blank.guild.id)})
    await blank.env.settle()
    assert blank.query("SELECT guild, at FROM departures") == [(blank.guild.id, now(blank))]


async def test_play_in_a_server_without_the_bot_is_noted_once_a_day_unless_from_ones_own_account(blank):
    await give_a_command(blank, None)
    await give_a_command(blank, 77, from_own_account=True)
    assert blank.query("SELECT * FROM departures") == []

    first_played = now(blank)
    await give_a_command(blank, 77)
    await blank.env.advance_time(60)
    await give_a_command(blank, 77)
    assert blank.query("SELECT guild, at, playing FROM departures") == [(77, first_played, 1)]
