// What each route runs. routes.cpp says who may call it.
#pragma once

#include "fcgi/visit.h"

namespace breakroom::web {

// pages/
Reply show_board(Visit& visit);
Reply show_thread(Visit& visit);
Reply show_catalog(Visit& visit);
Reply show_board_feed(Visit& visit);
Reply show_thread_feed(Visit& visit);
Reply show_board_log(Visit& visit);
Reply show_media(Visit& visit);
Reply submit_post(Visit& visit);
Reply show_post_form(Visit& visit);
Reply vote(Visit& visit);
Reply add_slash(Visit& visit);
Reply show_front_page(Visit& visit);
Reply show_all_boards(Visit& visit);
Reply search(Visit& visit);
Reply show_search_form(Visit& visit);
Reply show_own_boards(Visit& visit);
Reply show_report_form(Visit& visit);
Reply report(Visit& visit);
Reply show_takedown_form(Visit& visit);
Reply request_takedown(Visit& visit);
Reply set_view(Visit& visit);
Reply show_site_text(Visit& visit);
Reply show_transparency(Visit& visit);
Reply show_robots(Visit& visit);
Reply show_logo(Visit& visit);
Reply show_health(Visit& visit);
Reply show_readiness(Visit& visit);
Reply show_metrics(Visit& visit);

// account/
Reply show_signup_form(Visit& visit);
Reply send_signup_code(Visit& visit);
Reply show_confirm_form(Visit& visit);
Reply confirm_signup(Visit& visit);
Reply request_domain(Visit& visit);
Reply show_invite_form(Visit& visit);
Reply redeem_invite(Visit& visit);
Reply show_login_form(Visit& visit);
Reply log_in(Visit& visit);
Reply log_out(Visit& visit);
Reply show_recovery_form(Visit& visit);
Reply recover(Visit& visit);
Reply appeal(Visit& visit);
Reply show_appeal_form(Visit& visit);

Reply show_account(Visit& visit);
Reply change_password(Visit& visit);
Reply renew_recovery_code(Visit& visit);
Reply log_out_everywhere(Visit& visit);
Reply make_own_invite(Visit& visit);
Reply confirm_proof(Visit& visit);
Reply take_seat(Visit& visit);
Reply show_totp_form(Visit& visit);
Reply switch_totp(Visit& visit);
Reply export_account(Visit& visit);
Reply delete_account(Visit& visit);
Reply show_own_posts(Visit& visit);
Reply change_own_posts(Visit& visit);
Reply show_replies(Visit& visit);

// staff/
Reply show_queue(Visit& visit);
Reply judge_held_post(Visit& visit);
Reply show_staff_thread(Visit& visit);
Reply show_staff_post(Visit& visit);
Reply act_on_posts(Visit& visit);
Reply show_staff_file(Visit& visit);
Reply show_deleted(Visit& visit);
Reply show_bans(Visit& visit);
Reply review_ban(Visit& visit);
Reply show_staff_boards(Visit& visit);
Reply restrain_board(Visit& visit);
Reply show_staff_post_form(Visit& visit);

Reply show_board_form(Visit& visit);
Reply save_board(Visit& visit);
Reply switch_site(Visit& visit);
Reply show_companies(Visit& visit);
Reply change_companies(Visit& visit);
Reply import_domains(Visit& visit);
Reply show_invites(Visit& visit);
Reply change_invites(Visit& visit);
Reply show_filters(Visit& visit);
Reply change_filters(Visit& visit);
Reply show_seats(Visit& visit);
Reply change_seats(Visit& visit);
Reply show_whole_log(Visit& visit);

namespace api {

Reply list_boards(Visit& visit);
Reply show_board(Visit& visit);
Reply show_catalog(Visit& visit);
Reply show_thread(Visit& visit);
Reply submit_post(Visit& visit);
Reply vote(Visit& visit);
Reply preview(Visit& visit);
Reply search(Visit& visit);
Reply report(Visit& visit);
Reply redeem_invite(Visit& visit);
Reply log_in(Visit& visit);
Reply log_out(Visit& visit);
Reply describe(Visit& visit);

}  // namespace api
}  // namespace breakroom::web
