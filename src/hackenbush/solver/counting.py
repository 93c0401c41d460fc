"""A lower bound on a knot for one side, from sorting its stones into groups that fall together.

docs/mathematics.md proves it, under "Groups". Any plan gives a true bound, so the choices made here
only affect how close it is. Numbers are in the units of `knot_search`, and seen from `side`.
"""

from hackenbush.solver.search_tables import Graph, Group, Knot, Loads, Plan, Region, shared


def count(graph: Graph, knot: Knot, loads: Loads, side: int) -> int:
    """Return a lower bound for `side`, whose last bit is set if it is strict."""
    lead = _total(_plan_for(graph, knot, loads, side), loads, side, graph.precision)
    # Whoever owns every stone at the root can bring all the rest down, and is ahead.
    if lead <= 0 and not knot.mask & graph.touching[knot.root] & graph.colored[-side]:
        return 1
    return lead


def blunders(graph: Graph, knot: Knot, loads: Loads, side: int, threshold: int) -> int:
    """Return the opponent's stones whose taking raises the count for `side` past `threshold`."""
    precision = graph.precision
    one = 1 << precision
    plan = _plan_for(graph, knot, loads, side)
    lacking = threshold - _total(plan, loads, side, precision)
    if lacking >= one:
        return 0
    _, _, _, groups, stones = plan
    for group in groups:
        load = _load_on(group, loads, side)
        if under_stone(-load, precision) - under_stone(-load - one, precision) > lacking:
            stones |= group[3]
    return stones


def under_stone(load: int, precision: int) -> int:
    """Do `dyadic.under` in units, as the stone's owner sees it."""
    if load >= 0:
        return load + (1 << precision)
    halvings = -load >> precision
    return (((halvings + 2) << precision) + load) >> (halvings + 1)


def _total(plan: Plan, loads: Loads, side: int, precision: int) -> int:
    lead, safe, loose, groups, _ = plan
    for slot in safe:
        lead += side * loads[slot]
    for slot in loose:
        if side * loads[slot] < 0:
            lead += side * loads[slot]
    for group in groups:
        lead -= under_stone(-_load_on(group, loads, side), precision)
    return lead


def _load_on(group: Group, loads: Loads, side: int) -> int:
    """Return the load under which one stone of the opponent's is worth as much as `group`."""
    load, on_core, beyond, _ = group
    for slot in on_core:
        load += side * loads[slot]
    for slot in beyond:
        if side * loads[slot] > 0:
            load += side * loads[slot]
    return load


def _plan_for(graph: Graph, knot: Knot, loads: Loads, side: int) -> Plan:
    """Return a plan in which `side` gives up the regions that seem to count against it."""
    regions = knot.regions[side]
    if regions is None:
        regions = _regions(graph, knot, side)
        knot.regions[side] = regions
        graph.size += 1 + len(regions) // 8
    given_up = 0
    for lead, slots, border in regions:
        for slot in slots:
            lead += side * loads[slot]
        if lead <= 0:
            given_up |= border
    plan = knot.plans.get((side, given_up))
    if plan is None:
        plan = _plan(graph, knot, side, given_up)
        knot.plans[side, given_up] = plan
        graph.size += 4 + len(plan[3]) // 2
    return plan


def _regions(graph: Graph, knot: Knot, side: int) -> tuple[Region, ...]:
    """Return the regions that `side` can cut off, since the opponent has no way from the root."""
    touching = graph.touching
    own = knot.mask & graph.colored[side]
    safe = graph.clusters(own).get(knot.root, 0)
    clusters = graph.clusters(knot.mask ^ own)
    grounded = clusters.get(knot.root)
    slots_of: dict[int, list[int]] = {}
    for slot, joint in enumerate(knot.joints):
        # A joint without a stone of the opponent's is a region by itself.
        cluster = clusters.get(joint, ~slot)
        if cluster != grounded:
            slots_of.setdefault(cluster, []).append(slot)

    regions = []
    for cluster, slots in slots_of.items():
        border = 0
        for slot in slots:
            border |= touching[knot.joints[slot]] & own
        # A guess: a safe stone is worth 1, and any other of `side`'s a half.
        halves = border.bit_count() + (border & safe).bit_count()
        if cluster > 0:
            halves -= 2 * cluster.bit_count()
        regions.append(shared((halves << (graph.precision - 1), tuple(slots), border)))
    return tuple(regions)


def _plan(graph: Graph, knot: Knot, side: int, given_up: int) -> Plan:
    """Sort what stands without the stones `given_up` into safe stones, groups and the rest."""
    touching = graph.touching
    mask = graph.standing(knot.mask ^ given_up, knot.root) if given_up else knot.mask
    own = mask & graph.colored[side]
    theirs = mask ^ own
    safe = graph.clusters(own).get(knot.root, 0)
    members, group_at = _on_stones(graph, own ^ safe, theirs)
    free = mask ^ safe ^ sum(members)

    # What is left over joins the group at its joint, or makes a new one there.
    on_core: list[list[int]] = [[] for _ in members]
    safe_slots = []
    loose = []
    for slot, joint in enumerate(knot.joints):
        here = touching[joint]
        if here & safe:
            safe_slots.append(slot)
        elif joint in group_at:
            members[group_at[joint]] |= here & free
            on_core[group_at[joint]].append(slot)
            free &= ~here
        elif here & free & theirs:
            members.append(here & free)
            on_core.append([slot])
            free &= ~here
        elif here & mask:
            loose.append(slot)

    groups = []
    unclaimed = loose
    for stones, slots in zip(members, on_core, strict=True):
        beyond = []
        for slot in unclaimed:
            here = touching[knot.joints[slot]]
            if here & stones & own:
                beyond.append(slot)
                stones |= here & free
                free &= ~here
        if beyond:
            unclaimed = [slot for slot in unclaimed if slot not in beyond]
        holders = stones & theirs
        load = stones.bit_count() - 2 * holders.bit_count() + 1
        groups.append(shared((load << graph.precision, tuple(slots), tuple(beyond), holders)))

    lead = (safe.bit_count() - (free & theirs).bit_count()) << graph.precision
    if given_up or free & own:
        lead |= 1
    return lead, tuple(safe_slots), tuple(loose), tuple(groups), free & theirs


def _on_stones(graph: Graph, own: int, theirs: int) -> tuple[list[int], dict[int, int]]:
    """Form groups whose cores are stones of `own`, the safest first.

    Returns the stones of each, and the group that each end of a core belongs to. A group takes just
    one holder more than it has stones to hold, since further ones would count -1 anywhere.
    """
    members: list[int] = []
    group_at: dict[int, int] = {}
    cores = own
    while cores:
        core = cores & -cores
        cores ^= core
        holders = graph.neighbours[core] & theirs
        if not holders:
            continue
        held = (graph.neighbours[core] & own) ^ core
        while held.bit_count() >= holders.bit_count():
            held ^= 1 << (held.bit_length() - 1)
        held |= core
        while holders.bit_count() > held.bit_count() + 1:
            holders ^= 1 << (holders.bit_length() - 1)
        own ^= held
        cores &= own
        theirs ^= holders
        for joint in graph.edges[core.bit_length() - 1][:2]:
            group_at.setdefault(joint, len(members))
        members.append(held | holders)
    return members, group_at
