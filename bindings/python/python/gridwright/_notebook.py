"""Text and pictures as HTML for a notebook."""

import base64
import html
from collections.abc import Iterable
from typing import TypeAlias

Part: TypeAlias = tuple[str, str | None]
"""A piece of the form for people: its text, and its SVG if it is a picture."""


def to_html(parts: Iterable[Part]) -> str:
    """The parts, one below another."""
    return f"<div>{''.join(_words(text) if svg is None else _image(text, svg) for text, svg in parts)}</div>"


def side_by_side(blocks: Iterable[str]) -> str:
    """Blocks of HTML in rows that wrap."""
    return f'<div style="display:flex;flex-wrap:wrap;gap:1em">{"".join(blocks)}</div>'


def _words(text: str) -> str:
    # Notebooks leave a <pre> alone, and would typeset anything between dollar signs elsewhere.
    return f'<pre style="white-space:pre-wrap;margin:.4em 0">{html.escape(text.rstrip())}</pre>'


def _image(text: str, svg: str) -> str:
    # Unlike inline SVG, an image is out of reach of the page's styles, and is shown in an untrusted notebook.
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img style="display:block;max-width:100%" alt="{html.escape(text)}" src="{source}">'
