// Lists too long to fill a row at a time.
import { grow } from "./threads.js";

// Gives each of the staff's lists `count` rows, all of one moment, so that only the order's last key
// tells them apart. `rows` has each list's address, and the pattern of its rows.
export async function fillLists(site, author, count) {
  const board = await site.board();
  const opening = await author.write(`/${board}/`, "Opening");
  await grow(site, opening, 2 * count, 30);
  const each = `FROM threads t, generate_series(1, ${count}) n
    WHERE t.board_id = (SELECT id FROM boards WHERE name = '${board}')`;
  await site.sql(`
    INSERT INTO reports (thread_id, post_number, counts_to_hide, reason, note, made_on)
    SELECT t.id, 1, false, 'spam', 'Note ' || n, current_date ${each}
    UNION ALL SELECT t.id, n, false, 'spam', '', current_date ${each} AND n > 1;
    UPDATE posts SET hidden = 'deleted', hidden_at = now()
    WHERE (thread_id, number) IN (SELECT t.id, ${count} + n ${each});
    INSERT INTO pending_posts (id, board_id, title, source, sage, badge, by_opener, by_staff, poll, due_at, held)
    SELECT n, board_id, '', 'Held ' || n, false, '', false, false, '{}', now() - interval '1 hour', true ${each};
    INSERT INTO sanctions (id, kind, site_wide, board_id, reason, created_at, ends_at, nonce, tag)
    SELECT n, 'ban', false, board_id, 'Ban ' || n, now(), 'infinity', n, n ${each};
    INSERT INTO blocked_files (hash, file, blocked_at, thread_id, post_number)
    SELECT 'hash' || n, 'file' || n, now(), t.id, 1 ${each};
    DELETE FROM moderation_log;
    INSERT INTO moderation_log (actor, act, board_id, thread_id, post_number, thread_number, detail, created_at)
    SELECT 'Ann', 'keep', board_id, t.id, n, t.number, '', now() ${each};
    INSERT INTO invites (id, code_hash, batch, by_member, uses, created_on)
    SELECT n, 'code' || n, 'Batch', false, 1, current_date ${each};
    INSERT INTO filters (kind, pattern, action) SELECT 'word', 'barred' || n, 'hold' ${each};
    INSERT INTO seats (id, label, role, code_hash, created_on)
    SELECT n, 'Seat ' || n, 'moderator', 'seat' || n, current_date ${each};
    INSERT INTO domain_requests (name) SELECT 'asked' || n || '.example' ${each};
    INSERT INTO companies (name) SELECT 'Firm ' || n ${each};
    INSERT INTO domains SELECT 'firm' || id || '.example', id FROM companies WHERE name LIKE 'Firm %'`);
  const notes = `/mod/post?post=${opening.ref}&list=notes`;
  const logged = /<\/bdi> \d+#(\d+)<\/a>/g;
  const rows = {
    "/mod": /class="card case" id="(.*?)"/g,
    "/mod?list=held": /(Held \d+)/g,
    [notes]: />(Note \d+)</g,
    "/mod/bans": />(Ban \d+)</g,
    "/mod/deleted": /name="post" value="(.*?)"/g,
    "/mod/blocks": /name="file" value="(.*?)"/g,
    [`/${board}/log`]: logged,
    "/admin/history": logged,
    "/admin/invites": /name="id" value="(\d+)"><input type="hidden" name="batch" value="Batch"/g,
    "/admin/filters": /name="id" value="(\d+)"/g,
    "/admin/seats": />(Seat \d+)</g,
    "/admin/companies": /<td>(firm.*?)</g,
    "/admin/companies?list=requests": />(asked\d+\.example)</g,
  };
  return { board, notes, rows };
}
