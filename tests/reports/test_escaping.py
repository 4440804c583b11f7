"""Users' text is shown as it was written, and is never markup or a formula."""

import html

import pytest
from markdown_it import MarkdownIt

from mwpsolver.reports.escaping import html_text, latex_text, markdown_paragraph, markdown_text
from mwpsolver.reports.tables.cells import spreadsheet_safe
from tests.helpers import mwpsolver
from tests.reports.saved import save

GFM = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = [
    *("~~a~~", "~~~", "*a*", "3*4*5", "__init__", "_a_ b", "a ___ b", "`a`", "```", "a | b"),
    *("a\\|b", "a\\", "[a](b)", "![a](b)", "[a]: b", "<b>a</b>", "<!-- a", "<http://a.b>"),
    *("&amp;", "&#35;", "# a", "a #", "> a", "- a", "+ a", "---", "1. a", "12) a", "1.", "-"),
]


@pytest.mark.parametrize("text", MARKUP)
def test_markdown_shows_the_text(text):
    cell, shown = markdown_text(text), html.escape(text)
    page = GFM.render(f"### {cell}\n\n| a |\n| --- |\n| {cell} |\n\n{markdown_paragraph(text)}\n")
    assert [f"<{tag}>{shown}</{tag}>" in page for tag in ("h3", "td", "p")] == [True] * 3


def test_markdown_escapes_links_and_maths_but_no_ordinary_text():
    assert markdown_text("http://www.a.b $1$ ~a~") == r"http\://www\.a.b \$1\$ \~a\~"
    ordinary = "1.5 by nt_lstm: p < 0.1 & -3 (75.5) at 3:45, 25%!"
    assert markdown_paragraph(ordinary) == ordinary


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("x=3*4", "x=3{*}4"),
        ("5--3", "5-{}-3"),
        ("a\r\rb\x0cc", "a b c"),
        ("\x1b", r"\textbackslash{}x1b"),
        ("?`", r"?\textasciigrave{}"),
        ("[5%] a_b", r"{[}5\%] a\_b"),
    ],
)
def test_latex_shows_the_text(text, written):
    assert latex_text(text) == written


def test_html_shows_the_text():
    assert html_text("<b>\n&\0\udcff") == r"&lt;b&gt; &amp;\x00\udcff"


def test_a_whole_report_keeps_names_texts_and_notes():
    save("a", "+r", model="~~a~~", text="__b__ 5--3\u200c", tags={"problems": "- c\n# d"})
    save("~~e~~", "")
    command = "report", "runs", "--failures", 1, "--format"
    page = GFM.render(mwpsolver(*command, "markdown").ok().out)
    for shown in ("<td>~~a~~</td>", "__b__ 5--3\u200c", "<td>- c # d</td>", "~~e~~ has neither"):
        assert shown in page
    assert "\\_\\_b\\_\\_ 5-{}-3\u200c" in mwpsolver(*command, "latex").ok().out


def test_formulas_get_an_apostrophe():
    formulas = ["-1-1", "=1", "+1+1", "@a", "--1", "-1 -1", "-1/3", "-e1", "-1e1-1", "-1; =2"]
    formulas += ["-3 figs", "+49301234", "＝1", "＋1", "－1－1", "＠a", "﹦1", "-1\n+1"]
    formulas += [f"{space}=1" for space in (" ", "\t", "\r\n", "\xa0", "\u3000", "\u200b\ufeff")]
    assert list(map(spreadsheet_safe, formulas)) == [f"'{cell}" for cell in formulas]


def test_numbers_and_other_texts_get_none():
    cells = ["-1", "-3.5", "-.5", "-1e-05", "-2E+20", "-1,200.50", "-3,5", "-5%", "-1; -2e-05"]
    cells += ["-", "", " ", "1-1", "x=-1", "a@b.c", "'=1", "−1", "\tfigs"]
    assert list(map(spreadsheet_safe, cells)) == cells
