import pytest

from bot.replies.discord_markdown import as_html, as_text

NAMES = {7: "<Ann>", 8: "game"}


@pytest.mark.parametrize(
    ("markdown", "html", "text"),
    [
        ("**a** *b* __c__ ~~d~~", "<strong>a</strong> <em>b</em> <u>c</u> <s>d</s>", "a b c d"),
        (r"\*a\* \<@7>", "*a* &lt;@7&gt;", "*a* <@7>"),
        ("<@7>", '<span class="mention">@&lt;Ann&gt;</span>', "@<Ann>"),
        ("<#9>", '<span class="mention">#unknown</span>', "#unknown"),
        ("<img src=x> &amp;", "&lt;img src=x&gt; &amp;amp;", "<img src=x> &amp;"),
        ("[a](javascript:b)", "[a](javascript:b)", "[a](javascript:b)"),
        ("[a](https://discord.com/channels/1/2/3)", '<a href="#2/3" class="jump">a</a>', "a"),
        ("a\n===", "a<br>\n===", "a\n==="),
    ],
)
def test_inline_markup(markdown, html, text):
    assert as_html(markdown, NAMES) == f"<p>{html}</p>\n"
    assert as_text(markdown, NAMES) == text


def test_a_quote_ends_with_its_line():
    assert as_html("> a\nb", NAMES) == "<blockquote>\n<p>a</p>\n</blockquote>\n<p>b</p>\n"
    assert as_text("> a\nb", NAMES) == "> a\nb"


def test_a_commands_mention_can_be_tapped_and_a_time_is_told_from_now():
    text = "</fight start:12> <t:260000:R> <t:0:R> <t:86400>"
    assert as_text(text, {}, now=800) == "/fight start in 3 days 13 minutes ago 2 January 1970 00:00 UTC"
    assert '<button type="button" class="command">/fight start</button> <time>in 3 days</time>' in as_html(
        text, {}, 800
    )
