#include "probe/python.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "probe/call.h"
#include "probe/memo.h"
#include "probe/recorder.h"
#include "trace/libraries.h"

typedef struct Object Object;

#define PYTHON_API(X)                                                                              \
    X(int, Py_IsInitialized, (void))                                                               \
    X(void *, PyGILState_GetThisThreadState, (void))                                               \
    X(int, PyGILState_Ensure, (void))                                                              \
    X(void, PyGILState_Release, (int))                                                             \
    X(void, PyErr_Fetch, (Object **, Object **, Object **))                                        \
    X(void, PyErr_Restore, (Object *, Object *, Object *))                                         \
    X(Object *, PyEval_GetFrame, (void))                                                           \
    X(Object *, PyObject_GetAttr, (Object *, Object *))                                            \
    X(Object *, PyUnicode_InternFromString, (const char *))                                        \
    X(Object *, PyUnicode_EncodeFSDefault, (Object *))                                             \
    X(char *, PyBytes_AsString, (Object *))                                                        \
    X(long, PyLong_AsLong, (Object *))                                                             \
    X(void, Py_IncRef, (Object *))                                                                 \
    X(void, Py_DecRef, (Object *))

static struct {
#define DECLARE(result, name, parameters) result(*name) parameters; /* NOLINT(*-parentheses) */
    PYTHON_API(DECLARE)
#undef DECLARE
    int (*PyGC_Disable)(void); /* from Python 3.10 on */
    int (*PyGC_Enable)(void);
    Object *none;
    bool is_loaded;
} py;

typedef enum { F_BACK, F_CODE, F_LASTI, F_LINENO, CO_FILENAME, CO_NAME, FIELD_COUNT } Field;

static void load_python(void)
{
    py.is_loaded = true;
#define LOAD(result, name, parameters) py.is_loaded &= (py.name = symbol_in_use(#name)) != NULL;
    PYTHON_API(LOAD)
#undef LOAD
    py.PyGC_Disable = symbol_in_use("PyGC_Disable");
    py.PyGC_Enable = symbol_in_use("PyGC_Enable");
    py.none = symbol_in_use("_Py_NoneStruct");
}

/* A new reference, or NULL. */
static Object *field_of(Object *object, Field field)
{
    static const char *const names[] = {"f_back",   "f_code",      "f_lasti",
                                        "f_lineno", "co_filename", "co_name"};
    static Object *interned[FIELD_COUNT];
    if (!interned[field])
        interned[field] = py.PyUnicode_InternFromString(names[field]);
    return interned[field] ? py.PyObject_GetAttr(object, interned[field]) : NULL;
}

static Word number_of(Object *frame, Field field)
{
    Object *object = field_of(frame, field);
    long number = object ? py.PyLong_AsLong(object) : 0;
    py.Py_DecRef(object);
    return (Word)number;
}

static void copy_text(Object *code, Field field, char text[PATH_MAX])
{
    Object *object = field_of(code, field);
    Object *bytes = object ? py.PyUnicode_EncodeFSDefault(object) : NULL;
    snprintf(text, PATH_MAX, "%s", bytes ? py.PyBytes_AsString(bytes) : "");
    py.Py_DecRef(bytes);
    py.Py_DecRef(object);
}

/* Code is known by its address, so we keep a reference, lest the address be used again. */
static bool is_users(Object *code)
{
    Word digest = memo_digest(MEMO_CODE, (Word)code, 0);
    Word kind_plus_one = memo_get(digest);
    if (!kind_plus_one) {
        char file[PATH_MAX];
        copy_text(code, CO_FILENAME, file);
        kind_plus_one = library_kind(file) + 1;
        py.Py_IncRef(code);
        memo_put(digest, kind_plus_one);
    }
    return kind_plus_one == CODE_USERS + 1;
}

static Word record_line(Object *frame, Object *code)
{
    char file[PATH_MAX];
    char function[PATH_MAX];
    char path[PATH_MAX];
    copy_text(code, CO_FILENAME, file);
    copy_text(code, CO_NAME, function);
    return RECORD_PLACE(FACT_SCRIPT_LINE, text_value(realpath(file, path) ? path : file),
                        text_value(function), {.word = number_of(frame, F_LINENO)});
}

/* Python finds a line by reading its table from the start, so the instruction is the key. */
static Word site_of_frame(Object *frame, Object *code)
{
    Word digest = memo_digest(MEMO_SCRIPT_LINE, (Word)code, number_of(frame, F_LASTI));
    Word site = memo_get(digest);
    if (!site && (site = record_line(frame, code)))
        memo_put(digest, site);
    return site;
}

static size_t walk_frames(Word *sites, size_t limit)
{
    size_t count = 0;
    Object *frame = py.PyEval_GetFrame();
    py.Py_IncRef(frame);
    while (frame && frame != py.none && count < limit) {
        Object *code = field_of(frame, F_CODE);
        if (code && is_users(code))
            sites[count++] = site_of_frame(frame, code);
        Object *back = field_of(frame, F_BACK);
        py.Py_DecRef(code);
        py.Py_DecRef(frame);
        frame = back;
    }
    py.Py_DecRef(frame);
    return count;
}

/* An exception may be on its way, as when unwinding closes an object. And a collection started by
 * our allocations would close objects while the probe is not recording. */
size_t python_sites(Word *sites, size_t limit)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_python);
    if (!py.is_loaded || !py.Py_IsInitialized() || !py.PyGILState_GetThisThreadState())
        return 0;
    int lock = py.PyGILState_Ensure();
    bool was_collecting = py.PyGC_Disable && py.PyGC_Disable();
    Object *exception[3];
    py.PyErr_Fetch(&exception[0], &exception[1], &exception[2]);
    size_t count = walk_frames(sites, limit);
    py.PyErr_Restore(exception[0], exception[1], exception[2]);
    if (was_collecting)
        py.PyGC_Enable();
    py.PyGILState_Release(lock);
    return count;
}
