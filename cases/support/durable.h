/*
 * Changing files so that a crash leaves either the old contents or the new.
 *
 * A rename within one folder is atomic. Syncing the file first keeps the new name from pointing at
 * unwritten data, and syncing the folder afterwards makes the name itself last. All paths are names
 * in the current folder. Any failure ends the job.
 */
#ifndef CASES_SUPPORT_DURABLE_H
#define CASES_SUPPORT_DURABLE_H

/* Replaces whatever is at `to`, such as the draft that an earlier crash left. */
void durable_copy(const char *from, const char *to);

/* Syncs `draft`, renames it to `path` and syncs the folder. */
void durable_publish(const char *draft, const char *path);

/*
 * Waits, for up to a minute, for a file that another host has published. A network file system may
 * go on answering from its cache for a while (ENOENT, ESTALE). No other error is retried.
 */
void durable_await(const char *path);

/* Appends the number as one line, and returns once that is on disk. */
void durable_append(const char *path, int number);

#endif
