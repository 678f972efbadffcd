"""What Discord refuses as a bad body (50035). Each function yields the faults that it finds."""

import re

_URL = re.compile(r"attachment://.+|https?://[a-z0-9-]+(\.[a-z0-9-]+)+(:\d+)?([/?].*)?", re.IGNORECASE)
_CHANNEL_TYPES = {0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}


def _long(what, text, most, least=0):
    if not least <= len((text or "").encode("utf-16-le")) // 2 <= most:
        yield f"{what} must be {least} to {most} long"


def _many(what, items, most, least=0):
    if not least <= len(items) <= most:
        yield f"{what} must number {least} to {most}"


def of_message(body):
    embeds, rows = body.get("embeds") or [], body.get("components") or []
    yield from _long("content", body.get("content"), 2000)
    yield from _many("embeds", embeds, 10)
    texts = []
    for embed in embeds:
        fields = embed.get("fields", [])
        yield from _many("fields", fields, 25)
        parts = [("title", embed.get("title"), 256), ("description", embed.get("description"), 4096)]
        parts += [("footer", embed.get("footer", {}).get("text"), 2048)]
        parts += [
            (name, field[name], most) for field in fields for name, most in (("name", 256), ("value", 1024))
        ]
        for part in parts:
            yield from _long(*part)
            texts.append(part[1] or "")
        for picture in ("thumbnail", "image"):
            link = embed.get(picture, {}).get("url", "")
            if link and not _URL.fullmatch(link):
                yield f"{picture}.url is not a well formed URL"
            if link.startswith("attachment://") and link.removeprefix("attachment://") not in body.get(
                "files", ()
            ):
                yield f"{picture}.url names a file that isn't attached"
    yield from _long("all embeds", "".join(texts), 6000)
    yield from _many("rows", rows, 5)
    controls = [control for row in rows for control in row["components"]]
    for row in rows:
        has_menu = any("options" in control for control in row["components"])
        yield from _many("components in a row", row["components"], 1 if has_menu else 5, 1)
    for control in controls:
        yield from _of_control(control)
    if len({control["custom_id"] for control in controls}) < len(controls):
        yield "custom_id is duplicated"


def _of_control(control):
    yield from _long("custom_id", control["custom_id"], 100, 1)
    yield from _long("label", control.get("label"), 80)
    yield from _long("value", control.get("value"), control.get("max_length", 4000))
    if "options" in control:
        options = control["options"]
        if control.get("required", True) and control.get("min_values") == 0:
            yield "a required menu must take at least one value"
        yield from _many("options", options, 25, max(1, control.get("max_values", 1)))
        yield from _many("defaults", [o for o in options if o.get("default")], control.get("max_values", 1))
        for option in options:
            yield from _long("an option's label", option["label"], 100, 1)
            yield from _long("an option's value", option["value"], 100, 1)


def of_form(body):
    yield from _long("title", body["title"], 45, 1)
    yield from _long("custom_id", body["custom_id"], 100, 1)
    yield from _many("parts", body["components"], 5, 1)
    for part in body["components"]:
        yield from _long("label", part["label"], 45, 1)
        yield from _of_control(part["component"])


def of_choices(body):
    yield from _many("choices", body["choices"], 25)
    for choice in body["choices"]:
        yield from _long("name", choice["name"], 100, 1)
        yield from _long("value", str(choice["value"]), 100, 1)


def of_commands(commands, installs=("0", "1")):
    yield from _many("commands", commands, 100)
    for command in commands:
        if "dm_permission" in command or not command.get("contexts"):
            yield "contexts has taken the place of dm_permission"
        if any(str(kind) not in installs for kind in command.get("integration_types") or ()):
            yield "the application doesn't allow that kind of install"
        nodes = list(_walk(command))
        texts = [f"{node['name']}{node.get('description', '')}{node.get('value', '')}" for node in nodes]
        yield from _long(command["name"], "".join(texts), 8000)
        for node in nodes:
            yield from _long("name", node["name"], 100 if "value" in node else 32, 1)
            yield from _long("description", node.get("description"), 100)
            yield from _many("options", node.get("options", ()), 25)
            yield from _many("choices", node.get("choices", ()), 25)
            if not _CHANNEL_TYPES.issuperset(node.get("channel_types", ())):
                yield "channel_types has one that the stable API lacks"
            required = [option.get("required", False) for option in node.get("options", ())]
            if required != sorted(required, reverse=True):
                yield "required options must come first"


def _walk(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from _walk(child)


def of_webhook_name(name):
    yield from _long("name", name, 80, 1)
    if re.search("clyde|discord", name, re.IGNORECASE):
        yield "name cannot contain that word"
