"""Makes a small video out of pictures, with no encoder but Pillow's.

A lossy WebP picture is one VP8 key frame, so a WebM file is only those frames in EBML elements.
"""

import struct
from io import BytesIO

from PIL import Image


def _element(name, *parts):
    content = b"".join(part.to_bytes(4) if isinstance(part, int) else part for part in parts)
    return bytes.fromhex(name) + (len(content) | 1 << 56).to_bytes(8) + content


def _key_frame(picture):
    picture.convert("RGB").save(file := BytesIO(), "WEBP", quality=80, method=0)
    return file.getvalue().partition(b"VP8 ")[2][4:]


def video_of(pictures, seconds_each, name="match.webm"):
    """A file for Playwright's file chooser. The last picture is repeated to mark the end."""
    width, height = pictures[0].size
    size = _element("E0", _element("B0", width), _element("BA", height))
    track = _element("D7", 1), _element("73C5", 1), _element("83", 1), _element("86", b"V_VP8")
    length = struct.pack(">d", 1000 * seconds_each * len(pictures))
    frames = [b"\x81\0\0\x80" + _key_frame(picture) for picture in pictures]
    clusters = [
        _element("1F43B675", _element("E7", 1000 * seconds_each * at), _element("A3", frame))
        for at, frame in enumerate([*frames, frames[-1]])
    ]
    segment = _element(
        "18538067",
        _element("1549A966", _element("2AD7B1", 1_000_000), _element("4489", length)),
        _element("1654AE6B", _element("AE", *track, size)),
        *clusters,
    )
    content = _element("1A45DFA3", _element("4282", b"webm")) + segment
    return {"name": name, "mimeType": "video/webm", "buffer": content}


def plain_video(seconds):
    return video_of([Image.new("RGB", (64, 36), (0, 4 * at, 90)) for at in range(seconds)], 1)


def video_of_replay(page, steps, seconds_each):
    """Films a replay page's board and caption, from the set-up to the last step."""
    pictures = []
    for _ in range(steps + 1):
        board, caption = (
            Image.open(BytesIO(page.locator(part).screenshot())) for part in ("#board", "#caption")
        )
        pictures.append(picture := Image.new("RGB", (board.width, 480), "white"))
        picture.paste(board)
        picture.paste(caption, (0, picture.height - caption.height))
        page.keyboard.press("ArrowRight")
    return video_of(pictures, seconds_each)
