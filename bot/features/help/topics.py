"""Every command, by what it is for."""

from bot.engine.story import Row

TOPICS: dict[str, tuple[Row, ...]] = {
    "Your character": (
        Row("Make one, by menus", command="/character create /character build"),
        Row("Change the sheet by typing", command="/character set /character edit"),
        Row("See what can be typed", command="/rule topic:Sheet"),
        Row("See the sheet, or the wounds", command="/character sheet /status"),
        Row("Change what is in hand or worn", command="/character equip /character unequip"),
        Row("Switch between several", command="/character use"),
        Row("Rename, hand on or delete one", command="/character rename /character give /character delete"),
        Row(
            "Keep one as a file, or bring in a file or a spreadsheet",
            command="/character export /character import",
        ),
    ),
    "Rolls and rules": (
        Row("Make a test", command="/roll"),
        Row("See the chances first", command="/odds"),
        Row("Roll any dice, or save a roll", command="/dice"),
        Row("Use a power or item", command="/use"),
        Row("Spend from a pool", command="/spend"),
        Row("Look up a rule, weapon or condition", command="/rule"),
    ),
    "Fighting": (
        Row("On your turn, the buttons under the newest message do most of this."),
        Row("Attack, or do something else", command="/attack /act"),
        Row("Give first aid", command="/treat"),
        Row("Finish your turn, or put it off", command="/fight next /fight delay"),
        Row("Get in or out", command="/fight join /fight leave"),
        Row("See the order, or everyone", command="/fight order /party"),
    ),
    "Loot, money and experience": (
        Row("Gain something, or loot the fallen", command="/item add /item take"),
        Row("Hand over an item or money, or leave it", command="/item give /item drop"),
        Row("Count money, XP or a clock", command="/counter"),
    ),
    "Playing by post": (
        Row("Write a post, in which [[2d6]] is rolled", command="/say"),
        Row("To edit or delete one, long-press it and choose Apps."),
        Row("Take time away, or lend your character", command="/away"),
        Row("Catch up", command="/recap"),
        Row("Get the whole story as a file", command="/table log"),
    ),
    "GM: running the game": (
        Row("Set the scene, or ask for a test", command="/narrate /call"),
        Row("Begin or finish a fight, in any thread", command="/fight start /fight end"),
        Row("Hurt, heal or mark someone", command="/damage /heal /condition"),
        Row("Let rounds, hours or days pass", command="/time"),
        Row("Take back a mistake, or put it back", command="/undo /undo redo:True"),
    ),
    "GM: preparing": (
        Row("Add NPCs, perhaps offstage", command="/npc add"),
        Row("See the ready ones, or your own", command="/rule topic:NPCs /npc list"),
        Row("Bring them on, send them off or delete them", command="/npc reveal /npc dismiss /npc remove"),
        Row("See how a fight would go", command="/odds encounter:…"),
        Row("Keep them for any table", command="/bestiary save /bestiary list /bestiary forget"),
        Row("Keep those as a file", command="/bestiary export /bestiary import"),
        Row("Make your own gear, powers and items", command="/gear add /gear remove"),
    ),
    "GM: the table": (
        Row("Choose the game, or see the settings", command="/table setup /table show"),
        Row("See that Discord lets the bot do all that it needs", command="/table check"),
        Row("Change the GMs, house rules or reminders", command="/table gm /table rule /table remind"),
        Row("Share it with another channel, or give an imported scene a thread", command="/table link"),
        Row("Keep, move or delete the campaign", command="/table export /table import /table delete"),
    ),
    "Your data": (
        Row("Get all that the bot holds of yours", command="/privacy export"),
        Row("Delete it, in every server", command="/privacy delete"),
    ),
}
