"""Links of version 1, as people hold them. Add to these; never change one."""

import pytest

PACKED = (
    "eNpLtDXUMbI21jFRNXc20DG0NtQxUEuyNdUxszbXsVBLSSxJTMvJL9czss0sVivJLMlJtfVLVHU2VnV0K0sFAMYEEGk"
)
LINKS = {
    "/p/os-vs-ws?v=1&select=C:1,1&t=5": (10, [[[16, 15, 20], [37, 45, 44], [58, 75, 68]]]),
    "/systolic?v=1&m=1&n=2&k=1&t=2": (7, [[[32, 64]]]),
    f"/systolic?v=1&z={PACKED}&view=review&t=3": (
        24,
        [[[19, 22], [43, 50]], [[7, 8], [5, 6]]],
    ),
}


@pytest.mark.parametrize("link", LINKS)
def test_an_old_link_opens_on_its_cycle_with_its_results(client, link):
    path, query = link.split("?")
    assert f'data-cycle="{query.rpartition("=")[2]}"' in client.get(link).text
    preset = f"&preset={path[3:]}" if path.startswith("/p/") else ""
    answer = client.get(f"/api/systolic/summary?{query}{preset}").json()
    assert (answer["cycles"], answer["lanes"][-1]["results"]) == LINKS[link]
