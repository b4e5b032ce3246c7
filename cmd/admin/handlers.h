// What each command runs. commands.cpp says what they take.
#pragma once

#include "cmd/admin/command.h"

namespace breakroom::admin {

void add_board(Call& call);
void change_board(Call& call);
void list_boards(Call& call);
void rename_board(Call& call);
void remove_board(Call& call);
void move_thread(Call& call);
void preserve_thread(Call& call);
void seed(Call& call);
void add_demo(Call& call);
void close_site(Call& call);
void open_site(Call& call);
void set_notice(Call& call);
void clear_notice(Call& call);
void print_counts(Call& call);

void add_domain(Call& call);
void move_domain(Call& call);
void remove_domain(Call& call);
void import_domains(Call& call);
void list_domains(Call& call);

void new_invite(Call& call);
void revoke_invite(Call& call);
void new_admin(Call& call);
void set_role(Call& call);
void reset_totp(Call& call);

void delete_post(Call& call);
void ban(Call& call);
void unban(Call& call);
void disclose(Call& call);
void bar_mailbox(Call& call);

void set_up(Call& call);
void examine(Call& call);
void migrate(Call& call);
void rotate_key(Call& call);
void new_disclosure_key(Call& call);

void make_backup(Call& call);
void restore_backup(Call& call);
void verify_backup(Call& call);
void note_offsite_copy(Call& call);
void print_age_identities(Call& call);
void save_keys(Call& call);

void send_mail(Call& call);
void convert_videos(Call& call);
void run_housekeeping(Call& call);

}  // namespace breakroom::admin
