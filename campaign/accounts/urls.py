from django.urls import path

from campaign.accounts.views import accounts, joining, own_account

urlpatterns = [
    path("", joining.front, name="front"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", own_account.account, name="account"),
    path("account/delete/", own_account.delete_account, name="account-delete"),
    path("attach/", accounts.attach, name="attach"),
    path("new/", joining.new_campaign, name="new-campaign"),
    path("sample/<slug:game_id>/", joining.sample, name="sample"),
    path("link/", joining.pasted_link, name="pasted-link"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("seat/<slug:token>/", joining.personal_link, name="personal-link"),
]
