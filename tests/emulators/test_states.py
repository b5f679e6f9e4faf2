from hypothesis import given
from hypothesis import strategies as st

from apps.emulators.states import applied, changes, copied

keys = st.sampled_from("abcd")
values = st.recursive(
    st.none() | st.integers(2, 5) | st.text("xy", max_size=2),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner),
)
states = st.dictionaries(keys, values)


@given(states, states)
def test_changes_lead_from_any_state_to_any_other(before, after):
    kept, made = copied(before), copied(list(changes(before, after)))
    assert applied(before, made) == after
    assert before == kept and bool(made) == (before != after)
