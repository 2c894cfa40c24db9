"""Oracles for the natural stories about trades and clubs."""

from collections.abc import Callable

from tests.seed_oracles.stories_logic import follows, verdict

ORACLES: dict[str, Callable[[], str]] = {
    "bell-tower-01": verdict(
        """tenor > trained; ~?x trained & careless & alone; band > alone ^ probation; probation > ~weddings
        hester: band & tenor & weddings; ?x band & careless""",
        "~careless.hester",
    ),
    "cheese-dairy-01": verdict(
        """sold > goat | ewe; sold & ewe > ~leaves; market > leaves | wax; wax > aged
        dunnock: sold & ~aged & market""",
        "~goat.dunnock",
    ),
    "poetry-press-01": verdict(
        """small.lantern; small & publishes.x.y > book.y & ?z editor.z & admires.z.y
        book & (?y editor.y & admires.y.x) > original | crafted
        book.salt & wrote.imre.salt & publishes.lantern.salt; (?y wrote.x.y & book.y & original.y) > invited
        book & crafted > ~remaindered""",
        "invited.imre",
    ),
    "tool-lending-01": verdict(
        """lends.x.y.z & neighbour.z.x > trusts.x.z; broke.y.z & belongs.z.x > ~trusts.x.y
        belongs.ladder.odile & belongs.trimmer.bram; lends.odile.ladder.bram & neighbour.bram.odile
        broke.bram.ladder | broke.cas.ladder; (?y broke.x.y) > pays""",
        "pays.cas & ~trusts.odile.cas",
    ),
    "glass-studio-01": verdict(
        """vase & furnace > blown; blown > cracks | slow; cracks > ~window; ?x vase & furnace & window; slow > kiln
        cobalt > ~cheap & ~colourless""",
        "vase > ~kiln",
    ),
    "piano-tuner-01": verdict(
        """tunes > ear; ear & noisy > plugs; ?x plugs & light; leo: noisy & (tunes | restores); restores > patient
        leo: patient > ear""",
        "leo: plugs & light",
    ),
    "tapestry-guild-01": follows(
        """apprentice > ?y master.y & supervises.y.x; master > ?y loom.y & owns.x.y; (?y loom.y & owns.x.y) > levy
        apprentice > ~levy; apprentice.wen; ?x master & dyes""",
        "(?y supervises.y.wen & levy.y) & ~master.wen",
    ),
    "walled-towns-01": verdict(
        """walled.brennick & in.brennick.ostmark; in.ostmark.valdria; in.x.y & in.y.z > in.x.z
        walled & in.x.valdria > grant; grant > ~towers; towers.brennick | towers.tull; in.tull.ostmark""",
        "walled.tull",
    ),
    "perfume-house-01": verdict(
        """verlaine > ?y floral.y & has.x.y; floral.jasmine & floral.tuberose & ~floral.cedar
        has.x.jasmine > expensive; has.x.cedar > ~summer; nuit: verlaine & summer; ~has.nuit.tuberose""",
        "expensive.nuit",
    ),
    "night-bakers-01": verdict(
        """night > sleeps; sleeps > ~school; parent > school | minder; minder > receipts & claims
        tomasz: (night & parent) ^ (~night & ~parent)""",
        "tomasz: night > claims",
    ),
    "fencing-salle-01": verdict(
        """is.x.aurel | is.x.bettina | is.x.corvin; ~beats.x.x; beats.x.y > ~beats.y.x; ?y beats.x.y
        ~beats.aurel.corvin; beats.x.y & left.y > bonus; left.bettina""",
        "~(?x beats.x.corvin) | ~bonus.aurel",
        unnamed=0,
    ),
    "mushroom-foray-01": verdict(
        """picked > birch; ?x birch & poison; ring & gills > ~basket; poison > ~basket; ?x picked & basket
        picked > gills""",
        "?x picked & poison",
    ),
    "clock-repair-01": verdict(
        """weights ^ spring; weights > pendulum; pendulum & good > level; shelf > ~level; dutch: shelf & good
        spring > key; chimes > key""",
        "?x shelf & key & ~pendulum",
    ),
    "pen-friends-01": verdict(
        """writes.x.y > writes.y.x; writes.x.y & abroad.y > stamps; stamps > ~short; abroad.noor
        club > writes.noor.x; gethin mali: club; ?x club & cards""",
        "(?x cards & club) & (short.gethin | short.mali)",
    ),
    "spice-stall-01": follows(
        """customer > ?y spice.y & buys.x.y; spice.saffron; buys.x.saffron > wealthy
        buys.x.y & spice.y & imported.y > duty; ?x spice & ~imported; farida: customer & ~duty; imported.saffron""",
        "(?y spice.y & buys.farida.y & ~imported.y) & ~wealthy.farida",
    ),
}
