"""What a person can see of a table through the strict Discord, in a form that can be compared."""

import re

from tests.support.stage import text


async def log_of(discord, user, at):
    return (await discord.do("table log", at=at, user=user))["files"]["log.md"].decode()


async def all_pages(discord, command, **options):
    """The text of a lookup, or of its refusal."""
    parts, page = [], 1
    while True:
        reply = await discord.ask(discord.command(command, page=page, **options))
        parts.append(reply.get("content"))
        for embed in reply.get("embeds", ()):
            parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
        if "More ▶" not in text(reply):
            return "\n".join(filter(None, parts))
        page += 1


def entries_in(log):
    """Each entry's lines by its number, without what says where it was made or that it was imported."""
    story = log.partition("## The dice")[0]
    story = re.sub(r"^## .*\n\n", "", story, flags=re.MULTILINE).replace(", later taken back", ", taken back")
    found = {}
    for entry in re.split(r"^(?=\*\*.* \*\(\d\d:\d\d, .*#\d+.*\)\*$)", story, flags=re.MULTILINE)[1:]:
        heading, _, rest = entry.partition("\n")
        title, _, stamp = heading.rpartition(" *(")
        number = re.search(r", #(\d+)", stamp)
        remarks = re.findall(r", (edited|offstage|taken back|rolls taken back|put back)(?=[,)])", stamp)
        found[int(number[1])] = [title, stamp[: number.start()], sorted(remarks), rest.strip()]
    return found
