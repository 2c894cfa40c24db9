"""Oracles for the short rule stories about work and pastimes."""

from collections.abc import Callable

from tests.seed_oracles.stories_logic import follows, verdict

ORACLES: dict[str, Callable[[], str]] = {
    "greenhouse-crew-01": verdict(
        """mari: ~skips & checks; fenn: checks & skips; fenn mari: vents | shades > cool; mari oriel: skips ^ mists
        oriel: ~shades & ribbon; mari oriel: checks > vents ^ shades; cool & mists > healthy
        mari: healthy > ribbon | market; ~ribbon.mari""",
        "market.mari",
    ),
    "hotel-desk-01": verdict(
        """ravi: italian & ~weekends; elke: weekends & ~italian & card; ravi elke: groups > weekends | nights
        italian > groups; ravi elke: nights ^ breakfast; ravi elke: regulars > breakfast; card > regulars""",
        "card.ravi",
    ),
    "garden-gnomes-01": verdict(
        """rod.pip; ~rod.tob; gnome & rod > pond; pip tob: pond ^ shed; pip tob: shed > chipped
        gnome & chipped > repainted; repainted.tob; pip tob: gnome""",
        "~repainted.pip",
    ),
    "debate-team-01": verdict(
        """reads.imo; kofi: ~reads & quick & ~first; imo kofi: reads > cites & anticipates
        anticipates | quick > rebuts; imo kofi: first ^ last; imo kofi: rebuts & last > wins; first.lars
        lars: cites > ~quick""",
        "wins.imo",
    ),
    "pony-club-01": verdict(
        """bram: ~shies & ~blinkers; juni: shies & blinkers; bram juni: nervous > shies; bram: nervous ^ steady
        steady > beginners | trap; bram juni: trap > blinkers; beginners > carrots""",
        "bram: carrots ^ nervous",
    ),
    "tailors-shop-01": verdict(
        """anouk: measures & silk & waistcoats; basil: tweed & ~waistcoats & brides
        anouk basil: measures > ~wastes; silk > wastes | shears; anouk basil: shears > gowns ^ waistcoats
        brides > gowns; anouk: brides | grooms""",
        "anouk: silk > ~grooms",
    ),
    "bookshop-cats-01": verdict(
        """window.mar; push: ~window & upstairs; string.sap; mar push: window > attracts
        attracts | mice > sardines; mar push: mice ^ knocks; sap: string > knocks; knocks > ~upstairs""",
        "mice.mar & mice.push",
    ),
    "fire-brigade-01": verdict(
        """noemi: ~afraid & ~licence; gus: afraid & ~trains & respected; noemi gus: drives ^ climbs
        drives > licence; noemi gus: climbs & ~afraid > leads; leads > trains | visits; noemi: visits > licence
        gus: visits > stickers; noemi: trains > respected""",
        "respected.noemi",
    ),
    "sourdough-class-01": verdict(
        """emeka: feeds & ~forgets; liv: ~feeds & forgets; emeka liv: feeds > rises; emeka: scores ^ forgets
        scores & rises > crumb; crumb > ~repeats; liv: ~crumb > repeats""",
        "repeats.emeka",
    ),
    "newsroom-interns-01": verdict(
        """calla dov: checks; calla: ~misses & sport; checks > accurate | slow; calla dov: slow > misses
        calla dov: accurate > council ^ sport; dov: ~sport & recorder; council > shorthand
        calla: shorthand > ~recorder""",
        "shorthand.dov",
    ),
    "tango-night-01": follows(
        """xim: beat & ~watches; ~beat.yann; xim yann: leads ^ follows; leads > beat & watches
        xim yann: follows > suede; suede > pivots""",
        "pivots.xim & pivots.yann",
    ),
    "toy-workshop-01": verdict(
        """rollo: tin & ~battery & toy; bobbin: felt & ~ticks & nursery & toy; toy & moves > battery | spring
        rollo bobbin: tin > moves; rollo bobbin: spring > winding & ticks; rollo bobbin: ticks ^ silent
        toy & nursery > silent""",
        "rollo: nursery | ~winding",
    ),
    "archery-range-01": verdict(
        """long.thea; ~long.ulric; thea ulric: long ^ recurve; sight > recurve; thea ulric: gold > sight | daily
        thea ulric: gold; daily > calluses""",
        "calluses.thea & calluses.ulric",
    ),
    "ghost-manor-01": verdict(
        """rattles.pru; ~rattles.ald; attic.boy; pru ald: rattles ^ slams > wakes; pru ald: ~wakes; slams > east
        boy: attic > ~slams; pru: east ^ attic; pru ald: ~attic > mirrors""",
        "mirrors.pru & ~slams.ald",
    ),
    "window-cleaners-01": verdict(
        """stel: squeegee & ~helper; rhea: chamois & ~van; stel rhea: squeegee > ~streaks
        stel rhea: streaks | repeat; repeat > van | helper; stel: van ^ bicycle; rhea: bicycle > ladder""",
        "bicycle.stel",
    ),
    "kite-festival-01": verdict(
        """arjun: box & ~carbon & lantern; mei: ~box & carbon & ~lantern; box > bamboo | carbon
        arjun mei: bamboo > soaks; arjun mei: soaks > dawn ^ dusk; dusk > lantern""",
        "~dawn.arjun",
    ),
    "pottery-wheel-02": verdict(
        """mixes.cos; ansel: ~mixes & ~night; mixes > mask & labels; cos ansel: wood ^ gas
        cos ansel: labels > ~gas; wood > night""",
        "gas.ansel > ~night.cos",
    ),
    "chess-juniors-01": verdict(
        """endgames.yus; zof: openings & ~up; wren: ~endgames & draw; yus zof: endgames > patient
        yus wren: patient ^ reckless; queen > reckless | mate; yus wren: queen; yus wren: mate > wins & ~draw
        wins > up; zof: openings > ~reckless; yus: up ^ leaves""",
        "~leaves.yus & ~patient.wren",
    ),
}
