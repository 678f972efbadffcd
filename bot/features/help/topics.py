"""Every command, by what it is for."""

from bot.engine.story import Pointer

TOPICS: dict[str, tuple[Pointer, ...]] = {
    "Your character": (
        Pointer("Make one, by menus", command="/character create /character build"),
        Pointer("Change the sheet by typing", command="/character set /character edit"),
        Pointer("See what can be typed", command="/rule topic:Sheet"),
        Pointer("See the sheet, or the wounds", command="/character sheet /status"),
        Pointer("Change what is in hand or worn", command="/character equip /character unequip"),
        Pointer("Switch between several", command="/character use"),
        Pointer("Rename, hand on or delete one", command="/character rename /character give /character delete"),
        Pointer(
            "Keep one as a file, or bring in a file or a spreadsheet",
            command="/character export /character import",
        ),
    ),
    "Rolls and rules": (
        Pointer("Make a test", command="/roll"),
        Pointer("Help someone's roll, or roll against them", command="/roll help:… /roll against:…"),
        Pointer("See the chances first", command="/odds"),
        Pointer("Roll any dice, or save a roll", command="/dice"),
        Pointer("Use a power or item", command="/use"),
        Pointer("Spend from a pool", command="/spend"),
        Pointer("Look up a rule, weapon or condition", command="/rule"),
    ),
    "Fighting": (
        Pointer("On your turn, the buttons under the newest message do most of this."),
        Pointer("Attack, or do something else", command="/attack /act"),
        Pointer("Disarm, trip, feint, grapple or riposte", command="/attack move:… /rule topic:Manoeuvres"),
        Pointer("Go somewhere, or see the map", command="/move /fight ground"),
        Pointer("Give first aid, and afterwards surgery or care", command="/treat"),
        Pointer("Finish your turn, or put it off", command="/fight next /fight delay"),
        Pointer("Get in or out", command="/fight join /fight leave"),
        Pointer("See the order, or everyone", command="/fight order /party"),
    ),
    "Loot, money and experience": (
        Pointer("Gain something, or loot the fallen", command="/item add /item take"),
        Pointer("Hand over an item or money, or leave it", command="/item give /item drop"),
        Pointer("See the shop, and trade there", command="/item shop /item buy /item sell"),
        Pointer("Share out a purse", command="/item share"),
        Pointer("Count money, XP or a clock", command="/counter"),
    ),
    "Playing by post": (
        Pointer("Write a post, in which [[2d6]] is rolled", command="/say"),
        Pointer("Post by typing E: first, if this bot allows it", command="/character set sheet:prefix E:"),
        Pointer("To edit or delete one, long-press it and choose Apps."),
        Pointer("Take time away, or lend your character", command="/away"),
        Pointer("Catch up", command="/recap"),
        Pointer("Get the whole story as a file", command="/table log"),
    ),
    "GM: running the game": (
        Pointer("Set the scene, or ask for a test", command="/narrate /call"),
        Pointer("Set something that takes several rolls, or a chase", command="/challenge"),
        Pointer("Begin or finish a fight, in any thread", command="/fight start /fight end"),
        Pointer("Hurt, heal or mark someone", command="/damage /heal /condition"),
        Pointer("Let rounds, hours or days pass, or name the date", command="/time"),
        Pointer("Take back a mistake, or put it back", command="/undo /undo redo:True"),
    ),
    "GM: preparing": (
        Pointer("Add NPCs, perhaps offstage", command="/npc add"),
        Pointer("See the ready ones, or your own", command="/rule topic:NPCs /npc list"),
        Pointer("Bring them on, send them off or delete them", command="/npc reveal /npc dismiss /npc remove"),
        Pointer("See how a fight would go", command="/odds encounter:…"),
        Pointer("Keep them for any table", command="/bestiary save /bestiary list /bestiary forget"),
        Pointer("Keep those as a file", command="/bestiary export /bestiary import"),
        Pointer("Make your own gear, powers, items and manoeuvres", command="/gear add /gear remove"),
    ),
    "GM: the table": (
        Pointer("Choose the game, or see the settings", command="/table setup /table show"),
        Pointer("See that Discord lets the bot do all that it needs", command="/table check"),
        Pointer("Change the GMs, house rules or reminders", command="/table gm /table rule /table remind"),
        Pointer("Share it with another channel, or give an imported scene a thread", command="/table link"),
        Pointer("Keep, move or delete the campaign", command="/table export /table import /table delete"),
    ),
    "GM: your own rules": (
        Pointer("Change the game, or make another, by menus", command="/game edit"),
        Pointer("Overrule a row of a wound table, or add a type of damage", command="/game wounds"),
        Pointer("Keep the rules as a file, or load one", command="/game export /game import"),
    ),
    "Your data": (
        Pointer("Get all that the bot holds of yours", command="/privacy export"),
        Pointer("Delete it, in every server", command="/privacy delete"),
    ),
}
