from generator.scene import BLACK, Colour, GlyphRun

FRAME = '<g><rect width="9" height="9" fill="url(#sky)"/></g>'


def sky(colour):
    return f'<linearGradient id="sky"><stop stop-color="{colour}"/></linearGradient>'


def test_an_unchanged_element_is_the_same_node_on_the_next_card(bench):
    first, second = (bench.face(f"{sky('red')}{FRAME}<text>{name}</text>") for name in "AB")
    assert first.children[0] is second.children[0]
    assert first.children[1] != second.children[1]


def test_a_node_follows_its_definitions(bench):
    red, blue, again = (bench.face(sky(colour) + FRAME).children[0] for colour in ("red", "blue", "red"))
    assert blue.children[0].fill == Colour(0, 0, 1)
    assert again is red


def test_a_node_follows_what_it_inherits_and_the_style_sheet(bench):
    shape = '<circle r="9"/>'
    bodies = shape, f'<g fill="red">{shape}</g>', f"<style>circle {{ fill: blue }}</style>{shape}"
    fills = [bench.leaves(bench.face(body))[0][0].fill for body in bodies]
    assert fills == [BLACK, Colour(1, 0, 0), Colour(0, 0, 1)]


def test_boxed_text_follows_the_printed_scale(bench):
    body = f'<g><text data-box="0 0 30 10" font-size="9">{"word " * 200}</text></g>'
    sizes = [bench.leaves(bench.face(body, side))[0][0].size for side in (100, 50)]
    assert sizes[1] == 2 * sizes[0]


def test_an_icon_is_one_object_wherever_it_appears(bench):
    bench.write("icons/dot.svg", '<svg viewBox="0 0 20 10"><circle r="5" fill="currentColor"/></svg>')
    red = Colour(1, 0, 0)
    icon = bench.resolver.icon("dot", red, [])
    assert icon is bench.resolver.icon("dot", red, [])
    assert icon.size == (2, 1)
    [(dot, _)] = bench.leaves(icon.scene)
    scene = bench.face('<use data-icon="dot" width="9" color="red"/><text fill="red">A<tspan data-icon="dot"/></text>')
    assert [node is dot for node, _ in bench.leaves(scene) if not isinstance(node, GlyphRun)] == [True, True]
    assert dot.fill == red


def test_a_group_that_has_come_many_times_still_follows_its_markup_and_the_style_sheet(bench):
    group = '<g><circle r="9"/></g>'
    bodies = *[group] * 3, f"<style>g circle {{ fill: blue }}</style>{group}", group.replace("r=", 'fill="red" r=')
    fills = [bench.leaves(bench.face(body))[0][0].fill for body in bodies]
    assert fills == [BLACK] * 3 + [Colour(0, 0, 1), Colour(1, 0, 0)]


def test_a_group_that_has_come_many_times_is_reported_where_it_now_stands(bench):
    for line in (4, 4, 4, 9):
        bench.face(f'<g data-at="card.svg:{line}"><g><circle r="big"/></g></g>')
        assert [problem.place.line for problem in bench.problems] == [line]


def test_the_same_gradient_lies_across_each_text_by_its_own_bounds(bench):
    ramp = '<linearGradient id="ramp"><stop/><stop offset="1" stop-color="red"/></linearGradient>'
    faces = (bench.face(f'{ramp}<text y="20" fill="url(#ramp)">{words}</text>') for words in ("mm", "mmmm"))
    short, long = (bench.leaves(face)[0][0].fill for face in faces)
    assert long.transform.a > 1.9 * short.transform.a
