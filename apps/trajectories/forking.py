"""A fork begins with copies of its parent's steps."""

from collections.abc import Sequence

from apps.trajectories.models import Step, StepRevision, Trajectory

TEXT_FIELDS = ("thought", "conclusion")


def steps_inherit(fork: Trajectory, steps: Sequence[Step]) -> list[Step]:
    """Text comes along with its revisions. Labels and corrections stay with the original, where they still count."""
    positions = {step.pk: step.index for step in steps}
    revisions = list(StepRevision.objects.filter(step__in=steps, field__in=TEXT_FIELDS).order_by("id"))
    for step in steps:
        step.origin_id, step.pk, step.trajectory = step.origin_id or step.pk, None, fork
        step.label, step.corrected_action, step.corrected_target = "", None, None
    copies = Step.objects.bulk_create(steps)
    for revision in revisions:
        revision.pk, revision.step = None, copies[positions[revision.step_id]]
    StepRevision.objects.bulk_create(revisions)
    return copies
