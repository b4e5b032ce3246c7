// What each route runs. routes.cpp says who may call it.
#pragma once

#include "fcgi/guard.h"

namespace breakroom::web {

Reply show_question(Call& call);

// pages/
Reply show_board(Call& call, const Viewer& viewer, const Board& board);
Reply show_thread(Call& call, const Viewer& viewer, const Board& board);
Reply show_thread_end(Call& call, const Viewer& viewer, const Board& board);
Reply show_selection(Call& call, const Viewer& viewer, const Board& board);
Reply show_thread_changes(Call& call, const Viewer& viewer, const Board& board);
Reply show_catalog(Call& call, const Viewer& viewer, const Board& board);
Reply show_filtered_catalog(Call& call, const Viewer& viewer, const Board& board);
Reply show_board_feed(Call& call, const Viewer& viewer, const Board& board);
Reply show_thread_feed(Call& call, const Viewer& viewer, const Board& board);
Reply show_board_log(Call& call, const Viewer& viewer, const Board& board);
Reply show_archive(Call& call, const Viewer& viewer, const Board& board);
Reply show_media(Call& call, const Viewer& viewer, const Board& board);
Reply submit_post(Call& call, const Member& member);
Reply show_post_form(Call& call);
Reply show_look(Call& call);
Reply show_reply_form(Call& call, const Member& member);
Reply show_stashed_file(Call& call, const Member& member);
Reply vote(Call& call, const Member& member);
Reply show_vote_style(Call& call, const Viewer& viewer, const Board& board);
Reply agree(Call& call, const Member& member);
Reply add_slash(Call& call, const Viewer& viewer, const Board& board);
Reply show_front_page(Call& call, const Viewer& viewer);
Reply show_all_boards(Call& call, const Viewer& viewer);
Reply show_matches(Call& call, const Viewer& viewer);
Reply show_search_form(Call& call, const Viewer& viewer);
Reply show_own_boards(Call& call, const Member& member);
Reply show_report_form(Call& call, const Member& member);
Reply report(Call& call, const Member& member);
Reply show_takedown_form(Call& call);
Reply request_takedown(Call& call);
Reply show_done(Call& call);
Reply set_view(Call& call);
Reply show_site_text(Call& call);
Reply show_transparency(Call& call);
Reply show_robots(Call& call);
Reply show_logo(Call& call);
Reply show_manifest(Call& call);
Reply show_colours(Call& call);
Reply show_health(Call& call);
Reply show_readiness(Call& call);
Reply show_metrics(Call& call);

// account/
Reply show_reach(Call& call);
Reply show_secrets(Call& call);
Reply show_signup_form(Call& call);
Reply send_signup_code(Call& call);
Reply show_confirm_form(Call& call);
Reply confirm_signup(Call& call);
Reply request_domain(Call& call);
Reply show_invite_form(Call& call);
Reply join_by_invite(Call& call);
Reply show_login_form(Call& call);
Reply log_in(Call& call);
Reply log_out(Call& call);
Reply show_session(Call& call);
Reply show_banned_data_form(Call& call);
Reply export_banned_account(Call& call);
Reply delete_banned_account(Call& call);
Reply show_recovery_form(Call& call);
Reply recover(Call& call);
Reply appeal(Call& call);
Reply show_appeal_form(Call& call);

Reply show_account(Call& call, const Member& member);
Reply change_password(Call& call, const Member& member);
Reply renew_recovery_code(Call& call, const Member& member);
Reply log_out_everywhere(Call& call, const Member& member);
Reply make_own_invite(Call& call, const Member& member);
Reply enter_company_invite(Call& call, const Member& member);
Reply confirm_proof(Call& call, const Member& member);
Reply take_seat(Call& call, const Member& member);
Reply show_totp_form(Call& call, const Member& member);
Reply switch_totp(Call& call, const Member& member);
Reply export_account(Call& call, const Member& member);
Reply delete_account(Call& call, const Member& member);
Reply show_own_posts(Call& call, const Member& member);
Reply change_own_posts(Call& call, const Member& member);
Reply show_own_post(Call& call, const Member& member);
Reply show_own_post_step(Call& call, const Member& member);
Reply edit_own_post(Call& call, const Member& member);
Reply show_own_file(Call& call, const Member& member);
Reply show_replies(Call& call, const Member& member);
Reply show_news(Call& call, const Member& member);
Reply mark_news_read(Call& call, const Member& member);
Reply watch_thread(Call& call, const Member& member);

// staff/
Reply perform_act(Call& call, const Staff& staff);
Reply undo_act(Call& call, const Staff& staff);
Reply show_queue(Call& call, const Staff& staff);
Reply show_staff_thread(Call& call, const Staff& staff);
Reply show_move_form(Call& call, const Staff& staff);
Reply show_staff_post(Call& call, const Staff& staff);
Reply act_on_posts(Call& call, const Staff& staff);
Reply show_staff_file(Call& call, const Staff& staff);
Reply preview_black_out(Call& call, const Staff& staff);
Reply show_deleted(Call& call, const Staff& staff);
Reply show_blocks(Call& call, const Staff& staff);
Reply show_bans(Call& call, const Staff& staff);
Reply show_staff_boards(Call& call, const Staff& staff);
Reply show_staff_post_form(Call& call, const Staff& staff);
Reply show_work_feed_form(Call& call, const Staff& staff);
Reply change_work_feed(Call& call, const Staff& staff);
Reply show_work_feed(Call& call);

Reply show_admin_start(Call& call, const Staff& staff);
Reply show_board_form(Call& call, const Staff& admin);
Reply show_board_name_form(Call& call, const Staff& admin);
Reply show_companies(Call& call, const Staff& admin);
Reply preview_import(Call& call, const Staff& admin);
Reply import_domains(Call& call, const Staff& admin);
Reply show_invites(Call& call, const Staff& admin);
Reply change_invites(Call& call, const Staff& admin);
Reply show_notice_form(Call& call, const Staff& admin);
Reply show_counts(Call& call, const Staff& admin);
Reply show_filters(Call& call, const Staff& admin);
Reply change_filters(Call& call, const Staff& admin);
Reply show_seats(Call& call, const Staff& admin);
Reply change_seats(Call& call, const Staff& admin);
Reply show_whole_log(Call& call);

namespace api {

Reply list_boards(Call& call, const Viewer& viewer);
Reply show_news(Call& call, const Member& member);
Reply show_archive(Call& call, const Viewer& viewer, const Board& board);
Reply show_archived_thread(Call& call, const Viewer& viewer, const Board& board);
Reply show_board(Call& call, const Viewer& viewer, const Board& board);
Reply show_catalog(Call& call, const Viewer& viewer, const Board& board);
Reply show_filtered_catalog(Call& call, const Viewer& viewer, const Board& board);
Reply show_thread(Call& call, const Viewer& viewer, const Board& board);
Reply show_thread_end(Call& call, const Viewer& viewer, const Board& board);
Reply show_selection(Call& call, const Viewer& viewer, const Board& board);
Reply submit_post(Call& call, const Member& member);
Reply vote(Call& call, const Member& member);
Reply show_vote(Call& call, const Viewer& viewer, const Board& board);
Reply agree(Call& call, const Member& member);
Reply preview(Call& call, const Member& member);
Reply look(Call& call, const Member& member);
Reply edit_post(Call& call, const Member& member);
Reply delete_post(Call& call, const Member& member);
Reply list_pending_posts(Call& call, const Member& member);
Reply show_matches(Call& call, const Viewer& viewer);
Reply report(Call& call, const Member& member);
Reply join_by_invite(Call& call);
Reply make_invite(Call& call, const Member& member);
Reply enter_company_invite(Call& call, const Member& member);
Reply log_in(Call& call);
Reply log_out(Call& call);
Reply describe(Call& call);

}  // namespace api
}  // namespace breakroom::web
