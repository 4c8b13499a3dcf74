"""Icons and screens that the tests draw themselves."""

from PIL import Image, ImageDraw, ImageFont


def _magnifier(pen, ink):
    pen.ellipse((12, 12, 64, 64), outline=ink, width=8)
    pen.line((56, 56, 82, 82), ink, 9)


def _plus(pen, ink):
    pen.rectangle((20, 44, 76, 52), ink)
    pen.rectangle((44, 20, 52, 76), ink)


def _cross(pen, ink):
    pen.line((22, 22, 74, 74), ink, 9)
    pen.line((22, 74, 74, 22), ink, 9)


def _arrow(pen, ink):
    pen.line((20, 48, 80, 48), ink, 8)
    pen.line((50, 18, 20, 48, 50, 78), ink, 8, "curve")


def _dots(pen, ink):
    for y in (24, 48, 72):
        pen.circle((48, y), 8, ink)


def _bars(pen, ink):
    for y in (24, 44, 64):
        pen.rectangle((12, y, 84, y + 8), ink)


ICONS = {
    "search": _magnifier,
    "add": _plus,
    "close": _cross,
    "go back": _arrow,
    "more options": _dots,
    "open navigation menu": _bars,
}


def icon(caption, ink="black", ground=(0, 0, 0, 0), size=(144, 144), plate=None):
    image = Image.new("RGBA", size, ground)
    if plate:
        ImageDraw.Draw(image).circle((size[0] / 2, size[1] / 2), min(size) / 2 - 2, plate)
    shape = Image.new("L", (96, 96))
    ICONS[caption](ImageDraw.Draw(shape), 255)
    corner = (size[0] - 72) // 2, (size[1] - 72) // 2
    image.paste(ink, (*corner, corner[0] + 72, corner[1] + 72), shape.resize((72, 72)))
    return image


def put_text(image, position, text, ink="black"):
    ImageDraw.Draw(image).text(position, text, ink, ImageFont.load_default(40))
    return image
