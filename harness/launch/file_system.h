/* What a report says of the file system that a run wrote on. */
#ifndef H5CLINIC_LAUNCH_FILE_SYSTEM_H
#define H5CLINIC_LAUNCH_FILE_SYSTEM_H

#include "report/run.h"

/* Makes a new folder of our own in `workdir`, and describes its file system. */
char *file_system_make_folder(const char *workdir, FileSystem *described, GError **error);

/* Of a folder of the user's, in which nothing is written: its locks are not tried. */
FileSystem file_system_of(const char *folder);

/* Whether it has too little room for a trace to start. */
bool file_system_is_full(const char *folder);

/* The type and options of the mount that holds the canonical `folder`, from a file like
 * /proc/self/mounts. `locks` is what a test on this node gave; the options may qualify it. */
FileSystem file_system_in_table(const char *table, const char *folder, Locks locks);

#endif
