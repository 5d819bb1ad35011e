"""A user's photo of a card, made small and plain enough to keep and to show to anyone."""

from io import BytesIO

from schemas import limits
from schemas.wording.refusals import Refusal

_FORMATS = ("JPEG", "PNG", "WEBP")
_LARGEST = (480, 672)  # A card's proportions, sharp at the largest that a phone shows one.
_QUALITY = 80


def read_photo(content: bytes) -> bytes:
    """An upright JPEG that holds only the picture: no place, time, camera or comment."""
    from PIL import Image, ImageOps  # Needed only here, and slow to import.

    too_large = Refusal("photo-too-large", limit=limits.PHOTO_PIXELS // 1_000_000)
    try:
        photo = Image.open(BytesIO(content), formats=_FORMATS)  # It reads only the header.
        if photo.width * photo.height > limits.PHOTO_PIXELS:
            raise too_large
        photo.thumbnail((max(_LARGEST),) * 2)
        upright = ImageOps.exif_transpose(photo).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises the last for a broken PNG.
        raise Refusal("not-a-photo") from None
    upright.thumbnail(_LARGEST)
    plain, saved = Image.new("RGB", upright.size, "white"), BytesIO()
    plain.paste(upright, mask=upright)
    plain.save(saved, "JPEG", quality=_QUALITY)
    return saved.getvalue()
