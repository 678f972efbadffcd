"""Pictures to upload."""

import io

from PIL import Image


def portrait(colour="red", size=(600, 800), kind="PNG", **saving):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **saving)
    return f"me.{kind.lower()}", file.getvalue()


def colour_of(data):
    """Its strongest channel."""
    red, green, blue = Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0))
    return {red: "red", green: "green", blue: "blue"}[max(red, green, blue)]
