from django.contrib.auth import views as auth
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from apps.core import views as core
from apps.core.account_api import ProjectsViewSet, TokensViewSet
from apps.core.image_api import ScreenshotViewSet
from apps.datasets.api import DatasetViewSet
from apps.datasets.views import dataset_list
from apps.imports.api import ImportViewSet
from apps.imports.views import upload
from apps.jobs.api import JobViewSet
from apps.jobs.views import job_detail, job_list
from apps.reviews.api import StepReviewViewSet, TaskReviewViewSet, TrajectoryReviewViewSet
from apps.reviews.views import rate, task_page
from apps.rollouts import views as rollouts
from apps.rollouts.api import EpisodeViewSet, RewriteViewSet, RolloutViewSet
from apps.screens import views as screens
from apps.screens.api import ExplorationViewSet, ScreenViewSet
from apps.tasks.api import PhoneTasksViewSet, TaskViewSet
from apps.tasks.views import task_list
from apps.trajectories.api import StepViewSet, TrajectoryViewSet
from apps.trajectories.views import compare, replay, trajectory_list
from openmobile_web import prompts, views

site_api = SimpleRouter()
site_api.register("projects", ProjectsViewSet, "api-projects")
site_api.register("tokens", TokensViewSet, "api-tokens")

project_api = SimpleRouter()
for prefix, viewset in {
    "explorations": ExplorationViewSet,
    "screens": ScreenViewSet,
    "tasks": TaskViewSet,
    "phone-tasks": PhoneTasksViewSet,
    "task-reviews": TaskReviewViewSet,
    "trajectories": TrajectoryViewSet,
    "trajectory-reviews": TrajectoryReviewViewSet,
    "steps": StepViewSet,
    "step-reviews": StepReviewViewSet,
    "rollouts": RolloutViewSet,
    "episodes": EpisodeViewSet,
    "rewrites": RewriteViewSet,
    "prompts": prompts.PromptViewSet,
    "screenshots": ScreenshotViewSet,
    "imports": ImportViewSet,
    "datasets": DatasetViewSet,
    "jobs": JobViewSet,
}.items():
    project_api.register(prefix, viewset, f"api-{prefix}")

project_pages = [
    path("", views.home, name="home"),
    path("screens/", screens.graph, name="screens"),
    path("screens/<int:screen_id>/", screens.screen, name="screen"),
    path("tasks/", task_list, name="tasks"),
    path("tasks/<int:task_id>/", task_page, name="task"),
    path("rate/", rate, name="rate"),
    path("trajectories/", trajectory_list, name="trajectories"),
    path("trajectories/<int:trajectory_id>/", replay, name="replay"),
    path("trajectories/<int:trajectory_id>/compare/<int:other_id>/", compare, name="compare"),
    path("live/", rollouts.wall, name="wall"),
    path("live/<int:episode_id>/", rollouts.episode, name="episode"),
    path("rollout/", rollouts.rollout_form, name="rollout"),
    path("rewrite/", rollouts.rewrite_form, name="rewrite"),
    path("prompts/", prompts.page, name="prompts"),
    path("review/", replay, name="review"),
    path("import/", upload, name="import"),
    path("datasets/", dataset_list, name="datasets"),
    path("jobs/", job_list, name="jobs"),
    path("jobs/<int:job_id>/", job_detail, name="job"),
]

urlpatterns = [
    path("api/projects/<str:project>/", include(project_api.urls)),
    path("api/projects/<str:project>/stats/", views.StatsViewSet.as_view({"get": "stats"}), name="api-stats"),
    path("api/", include(site_api.urls)),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("p/<str:project>/", include(project_pages)),
    path("", include("apps.endpoints.urls")),
    path("", core.projects, name="projects"),
    path("account/", core.account, name="account"),
    path("setup/<str:secret>/", core.setup, name="setup"),
    path("login/", auth.LoginView.as_view(template_name="core/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("healthz", views.healthz, name="healthz"),
]
