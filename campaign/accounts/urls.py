from django.urls import path

from campaign.accounts.views import accounts, arrival, own_account

urlpatterns = [
    path("", arrival.front, name="front"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", own_account.account, name="account"),
    path("account/delete/", own_account.delete_account, name="account-delete"),
    path("attach/", accounts.attach, name="attach"),
    path("new/", arrival.new_campaign, name="new-campaign"),
    path("sample/<slug:game_id>/", arrival.sample, name="sample"),
    path("link/", arrival.pasted_link, name="pasted-link"),
    path("join/<slug:token>/", arrival.join, name="join"),
    path("seat/<slug:token>/", arrival.personal_link, name="personal-link"),
]
