from django.urls import path

from campaign.chat import views

urlpatterns = [
    path("chat/", views.chat, name="chat"),
    path("chat/dice/", views.dice_dialog, name="chat-dice"),
    path("chat/<int:entry_id>/", views.correcting_dialog, name="chat-correcting"),
    path("chat/<int:entry_id>/correct/", views.correct, name="chat-correct"),
]
