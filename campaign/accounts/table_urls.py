from django.urls import path

from campaign.accounts.views import seats

urlpatterns = [
    path("", seats.home, name="table"),
    path("sit/", seats.sit, name="sit"),
    path("people/", seats.people, name="people"),
    path("invite/", seats.invite, name="invite"),
    path("invite/replace/", seats.replace_invite, name="invite-replace"),
    path("my-link/", seats.my_link, name="my-link"),
    path("seats/<int:seat_id>/name/", seats.rename, name="seat-name"),
    path("seats/<int:seat_id>/role/", seats.set_role, name="seat-role"),
    path("seats/<int:seat_id>/removed/", seats.set_removed, name="seat-removed"),
    path("seats/<int:seat_id>/link/", seats.reissue_link, name="seat-link"),
]
