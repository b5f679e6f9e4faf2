from apps.emulators.phone.app import App
from apps.emulators.phone.installed.shop import data, screens, solutions, tasks

APP = App(
    id="shop",
    name="Larkmart",
    icon="shopping-bag",
    hue=174,
    seed=data.seed,
    routes=screens.routes,
    actions=screens.actions,
    templates=tasks.templates,
    chores=solutions.chores,
    visit=solutions.visit,
    widget=screens.widget,
    harmless=[{"path": ["products", "*", "stock"]}, {"path": ["orders", "*"], "added": {"status": "Cancelled"}}],
)
