// What each route runs. routes.cpp says who may call it.
#pragma once

#include "fcgi/guard.h"

namespace breakroom::web {

// A handler takes what its route's guard gives.
using ForAnyone = Reply(Call&);
using ForViewer = Reply(Call&, const Viewer&);
using ForReader = Reply(Call&, const Viewer&, const Board&);
using ForMember = Reply(Call&, const Member&);
using ForStaff = Reply(Call&, const Staff&);

ForAnyone show_question, show_reader_style;

// pages/
ForAnyone show_front_page, show_post_form, show_look, show_takedown_form, request_takedown,
    show_done, set_view, show_site_text, show_transparency, show_robots, show_logo, show_manifest,
    show_colours, show_health, show_readiness, show_metrics;
ForViewer show_all_boards, show_top_threads, show_matches, show_search_form;
ForReader show_board, show_thread, show_thread_end, show_selection, show_thread_changes,
    show_catalog, show_filtered_catalog, show_board_feed, show_thread_feed, show_board_log,
    show_archive, show_media, add_slash;
ForMember submit_post, show_reply_form, show_stashed_file, vote, show_answer, show_answer_form,
    agree, show_own_boards, show_report_form, report;

// account/
ForAnyone show_sign_in, show_secrets, show_signup_form, send_signup_code, show_confirm_form,
    confirm_signup, request_domain, show_invite_form, join_by_invite, show_login_form, log_in,
    log_out, show_session, keep_seen, show_banned_data_form, export_banned_account,
    delete_banned_account, show_recovery_form, recover, appeal, show_appeal_form;
ForMember show_account, change_password, renew_recovery_code, log_out_everywhere, make_own_invite,
    enter_company_invite, confirm_proof, take_seat, show_totp_form, switch_totp, export_account,
    delete_account, show_own_posts, change_own_posts, show_own_post, show_own_post_step,
    edit_own_post, show_own_file, show_replies, show_news, mark_news_read, open_from_news,
    watch_thread, show_watched;

// staff/
ForAnyone show_work_feed, show_whole_log;
ForStaff perform_act, undo_act, show_queue, show_staff_thread, show_move_form, show_staff_post,
    act_on_posts, show_staff_file, preview_black_out, show_deleted, show_blocks, show_bans,
    show_staff_boards, show_staff_post_form, show_work_feed_form, change_work_feed,
    show_admin_start, show_setup, show_board_form, show_board_name_form, show_companies,
    preview_import, import_domains, show_invites, change_invites, show_notice_form, show_counts,
    show_filters, change_filters, show_seats, change_seats;

namespace api {

ForAnyone join_by_invite, log_in, log_out, describe;
ForViewer list_boards, show_top_threads, show_matches;
ForReader show_archive, show_archived_thread, show_board, show_catalog, show_filtered_catalog,
    show_thread, show_thread_end, show_selection, show_vote, show_agreements;
ForMember show_news, submit_post, vote, agree, preview, look, edit_post, delete_post, pin_reply,
    list_pending_posts, report, make_invite, enter_company_invite;

}  // namespace api
}  // namespace breakroom::web
