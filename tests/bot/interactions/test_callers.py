"""What the bot makes of who gave a command, and where."""

from types import SimpleNamespace
from unittest.mock import Mock

import discord
import pytest
from discord import InteractionType, Permissions

from bot.interactions.callers import caller_of, is_own_install, writer_of


def channel(name="table", slowmode=0):
    return SimpleNamespace(name=name, slowmode_delay=slowmode)


def thread(private=False, locked=False):
    made = Mock(spec=discord.Thread, id=11, parent_id=10, locked=locked, slowmode_delay=0)
    made.is_private.return_value = private
    return made


def interaction(place, theirs=None, bot_knows_the_thread=True, **more):
    server = SimpleNamespace(get_thread=lambda number: place if bot_knows_the_thread else None)
    made = Mock(spec=discord.Interaction, channel=place, message=None, type=InteractionType.application_command)
    made.client.get_guild.return_value = server
    made.permissions = theirs or Permissions.none()
    made.app_permissions = Permissions(view_channel=True, embed_links=True)
    made.is_user_integration.return_value = False
    made.configure_mock(**more)
    return made


@pytest.mark.parametrize(
    ("on_account", "in_server", "expected"), [(True, False, True), (True, True, False), (False, True, False)]
)
def test_a_command_is_ones_own_only_if_the_server_does_not_have_the_app_too(on_account, in_server, expected):
    given = SimpleNamespace(is_user_integration=lambda: on_account, is_guild_integration=lambda: in_server)
    assert is_own_install(given) is expected


@pytest.mark.parametrize(("name", "known_as"), [("docks", "docks"), ("___hidden___", ""), (None, "")])
def test_a_place_has_a_name_only_if_discord_shows_it(name, known_as):
    assert caller_of(interaction(channel(name))).place_name == known_as


@pytest.mark.parametrize(
    ("permission", "manages"), [("manage_guild", True), ("administrator", True), ("manage_messages", False)]
)
def test_an_administrator_counts_as_having_manage_server(permission, manages):
    assert caller_of(interaction(channel(), Permissions(**{permission: True}))).manages_server is manages


def test_the_bot_needs_another_permission_in_a_thread_than_in_a_channel():
    assert caller_of(interaction(channel())).bot_lacks == ("Send Messages",)
    assert caller_of(interaction(thread())).bot_lacks == ("Send Messages in Threads",)


def test_slowmode_and_silence_bind_everyone_but_an_administrator():
    member = caller_of(interaction(channel(slowmode=30), Permissions(view_channel=True)))
    assert (member.may_speak, member.slowmode) == (False, 30)
    administrator = caller_of(interaction(channel(slowmode=30), Permissions(administrator=True)))
    assert (administrator.may_speak, administrator.slowmode) == (True, 0)


@pytest.mark.parametrize(
    ("theirs", "locked", "may_speak"),
    [
        (Permissions(send_messages_in_threads=True), False, True),
        (Permissions(send_messages_in_threads=True), True, False),
        (Permissions(send_messages_in_threads=True, manage_threads=True), True, True),
        (Permissions(send_messages=True), False, False),
    ],
)
def test_only_a_moderator_speaks_in_a_locked_thread(theirs, locked, may_speak):
    assert caller_of(interaction(thread(locked=locked), theirs)).may_speak is may_speak


@pytest.mark.parametrize(
    ("private", "known", "uninvited"), [(True, False, True), (True, True, False), (False, False, False)]
)
def test_the_bot_is_uninvited_only_in_a_private_thread_that_it_was_never_told_of(private, known, uninvited):
    assert caller_of(interaction(thread(private), bot_knows_the_thread=known)).bot_is_uninvited is uninvited


def test_only_a_form_brings_its_file_along():
    file = {"filename": "erian.json", "size": 12, "url": "unused"}
    data = {"resolved": {"attachments": {"1": file}}}
    upload = caller_of(interaction(channel(), type=InteractionType.modal_submit, data=data)).attachment
    assert (upload.name, upload.size) == ("erian.json", 12)
    assert caller_of(interaction(channel(), data=data)).attachment is None


def test_a_message_has_no_writer_in_a_direct_message_or_a_thread_of_an_unknown_channel():
    direct = SimpleNamespace(guild=None, channel=Mock(spec=discord.DMChannel), author=Mock(spec=discord.User))
    assert writer_of(direct) is None
    orphan = Mock(spec=discord.Thread)
    orphan.parent = None
    assert writer_of(SimpleNamespace(guild=Mock(), channel=orphan, author=Mock(spec=discord.Member))) is None
