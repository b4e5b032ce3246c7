// What each route runs. routes.cpp says who may call it.
#pragma once

#include "fcgi/guard.h"

namespace breakroom::web {

Reply show_question(Visit& visit);

// pages/
Reply show_board(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_thread(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_thread_end(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_selection(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_thread_changes(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_catalog(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_filtered_catalog(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_board_feed(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_thread_feed(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_board_log(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_archive(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_media(Visit& visit, const Viewer& viewer, const Board& board);
Reply submit_post(Visit& visit, const Member& member, const Board& board);
Reply show_post_form(Visit& visit);
Reply show_look(Visit& visit);
Reply show_reply_form(Visit& visit, const Member& member, const Board& board);
Reply show_stashed_file(Visit& visit, const Member& member);
Reply vote(Visit& visit, const Member& member, const Board& board);
Reply show_vote_style(Visit& visit, const Viewer& viewer, const Board& board);
Reply agree(Visit& visit, const Member& member, const Board& board);
Reply add_slash(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_front_page(Visit& visit, const Viewer& viewer);
Reply show_all_boards(Visit& visit, const Viewer& viewer);
Reply show_matches(Visit& visit, const Viewer& viewer);
Reply show_search_form(Visit& visit, const Viewer& viewer);
Reply show_own_boards(Visit& visit, const Member& member);
Reply show_report_form(Visit& visit, const Member& member);
Reply report(Visit& visit, const Member& member);
Reply show_takedown_form(Visit& visit);
Reply request_takedown(Visit& visit);
Reply show_done(Visit& visit);
Reply set_view(Visit& visit);
Reply show_site_text(Visit& visit);
Reply show_transparency(Visit& visit);
Reply show_robots(Visit& visit);
Reply show_logo(Visit& visit);
Reply show_manifest(Visit& visit);
Reply show_colours(Visit& visit);
Reply show_health(Visit& visit);
Reply show_readiness(Visit& visit);
Reply show_metrics(Visit& visit);

// account/
Reply show_reach(Visit& visit);
Reply show_secrets(Visit& visit);
Reply show_signup_form(Visit& visit);
Reply send_signup_code(Visit& visit);
Reply show_confirm_form(Visit& visit);
Reply confirm_signup(Visit& visit);
Reply request_domain(Visit& visit);
Reply show_invite_form(Visit& visit);
Reply join_by_invite(Visit& visit);
Reply show_login_form(Visit& visit);
Reply log_in(Visit& visit);
Reply log_out(Visit& visit);
Reply show_session(Visit& visit);
Reply show_banned_data_form(Visit& visit);
Reply export_banned_account(Visit& visit);
Reply delete_banned_account(Visit& visit);
Reply show_recovery_form(Visit& visit);
Reply recover(Visit& visit);
Reply appeal(Visit& visit);
Reply show_appeal_form(Visit& visit);

Reply show_account(Visit& visit, const Member& member);
Reply change_password(Visit& visit, const Member& member);
Reply renew_recovery_code(Visit& visit, const Member& member);
Reply log_out_everywhere(Visit& visit, const Member& member);
Reply make_own_invite(Visit& visit, const Member& member);
Reply enter_company_invite(Visit& visit, const Member& member);
Reply confirm_proof(Visit& visit, const Member& member);
Reply take_seat(Visit& visit, const Member& member);
Reply show_totp_form(Visit& visit, const Member& member);
Reply switch_totp(Visit& visit, const Member& member);
Reply export_account(Visit& visit, const Member& member);
Reply delete_account(Visit& visit, const Member& member);
Reply show_own_posts(Visit& visit, const Member& member);
Reply change_own_posts(Visit& visit, const Member& member);
Reply show_own_post(Visit& visit, const Member& member);
Reply show_own_post_step(Visit& visit, const Member& member);
Reply edit_own_post(Visit& visit, const Member& member);
Reply show_own_file(Visit& visit, const Member& member);
Reply show_replies(Visit& visit, const Member& member);
Reply show_news(Visit& visit, const Member& member);
Reply mark_news_read(Visit& visit, const Member& member);
Reply watch_thread(Visit& visit, const Member& member);

// staff/
Reply show_queue(Visit& visit, const Staff& staff);
Reply review_held_post(Visit& visit, const Staff& staff);
Reply show_staff_thread(Visit& visit, const Staff& staff);
Reply show_move_form(Visit& visit, const Staff& staff);
Reply move_thread(Visit& visit, const Staff& staff);
Reply show_staff_post(Visit& visit, const Staff& staff);
Reply act_on_posts(Visit& visit, const Staff& staff);
Reply show_staff_file(Visit& visit, const Staff& staff);
Reply preview_black_out(Visit& visit, const Staff& staff);
Reply show_deleted(Visit& visit, const Staff& staff);
Reply show_blocks(Visit& visit, const Staff& staff);
Reply lift_block(Visit& visit, const Staff& staff);
Reply show_bans(Visit& visit, const Staff& staff);
Reply review_ban(Visit& visit, const Staff& staff);
Reply show_staff_boards(Visit& visit, const Staff& staff);
Reply restrict_board(Visit& visit, const Staff& staff);
Reply show_staff_post_form(Visit& visit, const Staff& staff);
Reply show_work_feed_form(Visit& visit, const Staff& staff);
Reply change_work_feed(Visit& visit, const Staff& staff);
Reply show_work_feed(Visit& visit);

Reply show_admin_start(Visit& visit, const Staff& staff);
Reply show_board_form(Visit& visit, const Staff& admin);
Reply save_board(Visit& visit, const Staff& admin);
Reply show_board_name_form(Visit& visit, const Staff& admin);
Reply rename_or_remove_board(Visit& visit, const Staff& admin);
Reply switch_site(Visit& visit, const Staff& admin);
Reply show_companies(Visit& visit, const Staff& admin);
Reply change_companies(Visit& visit, const Staff& admin);
Reply preview_import(Visit& visit, const Staff& admin);
Reply import_domains(Visit& visit, const Staff& admin);
Reply show_invites(Visit& visit, const Staff& admin);
Reply change_invites(Visit& visit, const Staff& admin);
Reply show_notice_form(Visit& visit, const Staff& admin);
Reply change_notice(Visit& visit, const Staff& admin);
Reply show_counts(Visit& visit, const Staff& admin);
Reply show_filters(Visit& visit, const Staff& admin);
Reply change_filters(Visit& visit, const Staff& admin);
Reply show_seats(Visit& visit, const Staff& admin);
Reply change_seats(Visit& visit, const Staff& admin);
Reply show_whole_log(Visit& visit);

namespace api {

Reply list_boards(Visit& visit, const Viewer& viewer);
Reply show_news(Visit& visit, const Member& member);
Reply show_archive(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_archived_thread(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_board(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_catalog(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_filtered_catalog(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_thread(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_thread_end(Visit& visit, const Viewer& viewer, const Board& board);
Reply show_selection(Visit& visit, const Viewer& viewer, const Board& board);
Reply submit_post(Visit& visit, const Member& member, const Board& board);
Reply vote(Visit& visit, const Member& member, const Board& board);
Reply show_vote(Visit& visit, const Viewer& viewer, const Board& board);
Reply agree(Visit& visit, const Member& member, const Board& board);
Reply preview(Visit& visit, const Member& member, const Board& board);
Reply look(Visit& visit, const Member& member, const Board& board);
Reply edit_post(Visit& visit, const Member& member);
Reply delete_post(Visit& visit, const Member& member);
Reply list_pending_posts(Visit& visit, const Member& member);
Reply show_matches(Visit& visit, const Viewer& viewer);
Reply report(Visit& visit, const Member& member);
Reply join_by_invite(Visit& visit);
Reply make_invite(Visit& visit, const Member& member);
Reply enter_company_invite(Visit& visit, const Member& member);
Reply log_in(Visit& visit);
Reply log_out(Visit& visit);
Reply describe(Visit& visit);

}  // namespace api
}  // namespace breakroom::web
