"""Reads history and statistics pages as a person would: their tables, links and rows."""

import csv
import io
import re
from html import unescape
from typing import NamedTuple


class Shown(NamedTuple):
    text: str
    link: str | None


def page(client, address):
    response = client.get(address, **{"Accept-Language": "en"})
    assert response.status_code == 200, response.text
    return response.text


def _shown(html):
    link = re.search('href="([^"]*)"', html)
    text = " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())
    return Shown(text, link and unescape(link[1]))


def _all(tag, html):
    return re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", html, re.DOTALL)


def tables(html):
    """Each figure's rows of cells, headings included, by the figure's name."""
    found = re.findall(r'<table class="of-([\w-]+)">(.*?)</table>', html, re.DOTALL)
    return {
        name: [list(map(_shown, _all("t[hd]", row))) for row in _all("tr", table)]
        for name, table in found
    }


def texts(client, address, figure):
    """A figure's rows below its headings, without the rates' percentages."""
    rows = tables(page(client, address))[figure][1:]
    return [[re.sub(r"^\d+% (\d+/\d+) .*", r"\1", cell.text) for cell in row] for row in rows]


def basis(client, address):
    (lines,) = re.findall('<ul class="basis">(.*?)</ul>', page(client, address), re.DOTALL)
    return list(map(_shown, _all("li", lines)))[:-1]


def listed(client, address):
    """The ids of the matches on a page of history, in order."""
    return re.findall(r'class="match-row" href="/matches/([^"?]+)', page(client, address))


def csv_rows(client, address):
    content = client.get(address, **{"Accept-Language": "en"}).data
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
