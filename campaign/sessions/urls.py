from django.urls import path

from campaign.sessions import views

urlpatterns = [
    path("sessions/", views.sessions, name="sessions"),
    path("sessions/start/", views.start, name="session-start"),
    path("sessions/<int:number>/", views.sessions, name="session"),
    path("sessions/<int:number>/name/", views.rename, name="session-name"),
    path("sessions/<int:number>/recap/", views.set_recap, name="recap"),
    path("sessions/<int:number>/recap/take-over/", views.take_over, name="recap-take-over"),
    path("sessions/<int:number>/recap/redraw/", views.redraw, name="recap-redraw"),
]
