import pytest

from bot.replies.discord_markdown import as_html, as_text

NAMES = {7: "<Ann>", 8: "game"}
QUOTE = '<blockquote dir="auto">{}</blockquote>'
LINK = '<a href="{0}" target="_blank" rel="noreferrer">{0}</a>'


@pytest.mark.parametrize(
    ("markdown", "html", "text"),
    [
        ("**a** *b* __c__ ~~d~~", "<strong>a</strong> <em>b</em> <u>c</u> <s>d</s>", "a b c d"),
        ("***a*** _b_ ___c___", "<em><strong>a</strong></em> <em>b</em> <em><u>c</u></em>", "a b c"),
        ("**Odo:**Hello", "<strong>Odo:</strong>Hello", "Odo:Hello"),
        ("*a\n\nb*", "<em>a<br>\n<br>\nb</em>", "a\n\nb"),
        ("2 * 3 * 4, a_b_c", "2 * 3 * 4, a_b_c", "2 * 3 * 4, a_b_c"),
        (r"\*a\* \<@7>", "*a* &lt;@7&gt;", "*a* <@7>"),
        ("<@7>", '<span class="mention">@&lt;Ann&gt;</span>', "@<Ann>"),
        (
            "<#9> <@&9>",
            '<span class="mention">#channel</span> <span class="mention">@role</span>',
            "#channel @role",
        ),
        ("<a:big_grin_2:12>", ":big_grin_2:", ":big_grin_2:"),
        ("<img src=x> &amp;", "&lt;img src=x&gt; &amp;amp;", "<img src=x> &amp;"),
        ("[a](javascript:b)", "[a](javascript:b)", "[a](javascript:b)"),
        ("[a](https://discord.com/channels/1/2/3)", '<a href="#2/3" class="jump">a</a>', "a"),
        ("https://x.y/_a_/b.", LINK.format("https://x.y/_a_/b") + ".", "https://x.y/_a_/b."),
        ("<https://x.y>", LINK.format("https://x.y"), "https://x.y"),
        ("a\n===", "a<br>\n===", "a\n==="),
        ("``a`*b*``", "<code>a`*b*</code>", "a`*b*"),
        ("-# a\nb", '<small dir="auto">a</small>b', "a\nb"),
        ("## a\n#b", '<h2 dir="auto">a</h2>#b', "a\n#b"),
        ("> a\n> b\nc", QUOTE.format("a<br>\nb") + "c", "> a\n> b\nc"),
        (">>> One.\n\n> Two.", QUOTE.format("One.<br>\n<br>\n&gt; Two."), ">>> One.\n\n> Two."),
        (">.> she mutters", "&gt;.&gt; she mutters", ">.> she mutters"),
        ("3. a", '<div class="item" role="listitem" dir="auto">3. a</div>', "3. a"),
    ],
)
def test_markup_is_drawn_as_discord_draws_it(markdown, html, text):
    assert as_html(markdown, NAMES) == html
    assert as_text(markdown, NAMES) == text


def test_a_commands_mention_can_be_tapped_and_a_time_is_told_from_now():
    text = "</fight start:12> <t:260000:R> <t:0:R> <t:86400>"
    assert as_text(text, {}, now=800) == "/fight start in 3 days 13 minutes ago 2 January 1970 00:00 UTC"
    assert '<button type="button" class="command">/fight start</button> <time>in 3 days</time>' in as_html(
        text, {}, 800
    )
