"""Each part prints its figures beside its baseline and its target."""

import asyncio
import resource
import sys

from benchmarks import footprint, keys, loads, phones, simulating, standings

HEADLINES = (
    keys.keys,
    keys.thirty,
    keys.a_class,
    keys.busy,
    phones.taps,
    phones.first_use_of_a_language,
    simulating.simulate,
    standings.standings,
)
ON_REQUEST = (
    keys.breaking,
    phones.page_sizes,
    phones.thousand,
    loads.stalls,
    loads.slow_link,
    footprint.connecting,
    footprint.crowd,
    footprint.output,
    footprint.pictures,
    footprint.churn,
    footprint.size,
    footprint.bots,
    footprint.starting,
)


async def main(wanted):
    parts = {part.__name__: [part] for part in HEADLINES + ON_REQUEST}
    parts["all"] = HEADLINES + ON_REQUEST
    if not set(wanted) <= set(parts):
        sys.exit(f"The parts are: {' '.join(parts)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for part in [each for name in wanted for each in parts[name]] or HEADLINES:
        await part()


asyncio.run(main(sys.argv[1:]))
