from apps.emulators.phone.app import App
from apps.emulators.phone.installed.notes import data, screens, solutions, tasks

APP = App(
    id="notes",
    name="Notes",
    icon="notebook-pen",
    hue=32,
    seed=data.seed,
    routes=screens.routes,
    actions=screens.actions,
    templates=tasks.templates,
    chores=solutions.chores,
    visit=solutions.visit,
    widget=screens.widget,
    harmless=[{"path": ["notes", "*", "edited"]}, {"path": ["notes", "*"], "added": {"trashed": True}}],
)
