#include "record/launch.h"
#include "bytecode/classpath.h"
#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#define SCRATCH "/tmp"
#define SCRATCH_BYTES "67108864"
#define LOCALE_FOLDER "/usr/lib/locale/C.utf8" /* without it, file names must be ASCII */
#define DRIVER_FOLDER "/driver"

#define add(command, ...) g_strv_builder_add_many(command, __VA_ARGS__, NULL)

static void add_jars_in(GStrvBuilder *entries, const char *wildcard)
{
    g_autofree char *pattern = g_strconcat(wildcard, ".[jJ][aA][rR]", NULL);
    glob_t found = {0};
    if (glob(pattern, 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            if (g_file_test(found.gl_pathv[i], G_FILE_TEST_IS_REGULAR))
                g_strv_builder_add(entries, found.gl_pathv[i]);
    globfree(&found);
}

char **sm_classpath_entries(const char *classpath, GError **error)
{
    g_autoptr(GStrvBuilder) entries = g_strv_builder_new();
    g_auto(GStrv) given = g_strsplit(classpath ? classpath : "", ":", 0);
    for (char **entry = given; *entry; entry++) {
        if (!**entry)
            continue; /* Java would take the current folder, which nobody meant to expose */
        g_autofree char *path = g_canonicalize_filename(*entry, NULL);
        if (g_str_has_suffix(path, "/*")) {
            add_jars_in(entries, path);
        } else if (access(path, R_OK) == 0) {
            g_strv_builder_add(entries, path);
        } else {
            sm_fail_at(error, *entry, 0, "%s (on the class path)", g_strerror(errno));
            return NULL;
        }
    }
    return g_strv_builder_end(entries);
}

static char *ancestor(const char *path, size_t levels)
{
    char *folder = realpath(path, NULL);
    for (; folder && levels; levels--) {
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
    return folder;
}

static void show(GStrvBuilder *command, const char *path)
{
    if (path)
        add(command, "--ro-bind", path, path);
}

/* The JVM needs the same dynamic loader as we do, and the folder that holds the C library. */
static void show_system_libraries(GStrvBuilder *command)
{
    Dl_info loader, library;
    if (dladdr(dlsym(RTLD_DEFAULT, "gnu_get_libc_version"), &library)) {
        g_autofree char *folder = g_path_get_dirname(library.dli_fname);
        show(command, folder);
    }
    if (dladdr((void *)getauxval(AT_BASE), &loader))
        show(command, loader.dli_fname);
    add(command, "--ro-bind-try", LOCALE_FOLDER, LOCALE_FOLDER);
}

static void show_jdk(GStrvBuilder *command, const char *java)
{
    g_autofree char *home = ancestor(java, 2);
    show(command, home);
    /* Debian keeps the JDK's settings under /etc, behind symbolic links. */
    g_autofree char *link = g_build_filename(home, "conf/security/java.security", NULL);
    g_autofree char *settings = ancestor(link, 2);
    show(command, settings);
}

/* Starts the command with bubblewrap, and renames the entries to their places inside. */
static bool add_sandbox(GStrvBuilder *command, const char *java, const char *driver, char **entries,
                        GError **error)
{
    g_autofree char *bubblewrap = g_find_program_in_path("bwrap");
    if (!bubblewrap)
        return sm_fail(error, SM_ERROR_UNAVAILABLE,
                       "random calls need a sandbox, and bwrap is not installed (Debian: "
                       "bubblewrap); --no-sandbox lets the class act with all your rights");
    /* As process 1 of its namespace, the JVM takes all that it started with it when it ends. */
    add(command, bubblewrap, "--unshare-all", "--as-pid-1", "--die-with-parent");
    add(command, "--cap-drop", "ALL", "--proc", "/proc", "--remount-ro", "/proc");
    add(command, "--dev", "/dev", "--remount-ro", "/dev");
    add(command, "--size", SCRATCH_BYTES, "--tmpfs", SCRATCH, "--chdir", SCRATCH);
    show_system_libraries(command);
    show_jdk(command, java);
    add(command, "--ro-bind", driver, DRIVER_FOLDER "/SpecmineDriver.class");
    for (size_t i = 0; entries[i]; i++) {
        g_autofree char *outside = entries[i];
        entries[i] = g_strdup_printf("/classpath/%zu", i);
        add(command, "--ro-bind", outside, entries[i]);
    }
    add(command, "--remount-ro", "/");
    return true;
}

static void add_java(GStrvBuilder *command, const char *java, const char *driver_folder,
                     char **entries, const char *scratch, double timeout)
{
    g_autofree char *home = g_strconcat("-Duser.home=", scratch, NULL);
    g_autofree char *temporary = g_strconcat("-Djava.io.tmpdir=", scratch, NULL);
    g_autofree char *milliseconds = g_strdup_printf("%.0f", 1000 * timeout);
    add(command, java, "-Xmx128m", "-Xss512k", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    add(command, "-XX:-UsePerfData", "-XX:-StackTraceInThrowable", "-XX:+DisplayVMOutputToStderr");
    /* Generating an accessor for each method costs more than it saves in so short a life. */
    add(command, "-Dsun.reflect.inflationThreshold=2000", "-Djava.awt.headless=true");
    add(command, home, temporary, "-cp", driver_folder, "SpecmineDriver", milliseconds);
    g_strv_builder_addv(command, (const char **)entries);
}

static char *find_java(const char *driver, GError **error)
{
    g_autofree char *home = sm_java_home();
    g_autofree char *java = home ? g_build_filename(home, "bin", "java", NULL) : NULL;
    if (!java || access(java, X_OK) != 0)
        sm_fail(error, SM_ERROR_UNAVAILABLE,
                "recording needs Java, and neither JAVA_HOME nor the PATH leads to a JDK (Debian: "
                "default-jdk-headless)");
    else if (access(driver, R_OK) != 0)
        sm_fail(error, SM_ERROR_UNAVAILABLE, "%s: %s", driver, g_strerror(errno));
    else
        return ancestor(java, 0);
    return NULL;
}

SmLaunch *sm_launch_new(const SmRecordOptions *options, GError **error)
{
    g_auto(GStrv) entries = sm_classpath_entries(options->classpath, error);
    g_autofree char *java = entries ? find_java(options->driver, error) : NULL;
    if (!java)
        return NULL;
    g_autoptr(SmLaunch) launch = g_new0(SmLaunch, 1);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    if (options->no_sandbox) {
        if (!(launch->scratch = g_dir_make_tmp("specmine-XXXXXX", error)))
            return NULL;
        g_autofree char *folder = ancestor(options->driver, 1);
        add_java(command, java, folder, entries, launch->scratch, options->timeout);
    } else {
        if (!add_sandbox(command, java, options->driver, entries, error))
            return NULL;
        add_java(command, java, DRIVER_FOLDER, entries, SCRATCH, options->timeout);
    }
    launch->command = g_strv_builder_end(command);
    launch->environment = g_environ_setenv(NULL, "LC_ALL", "C.UTF-8", true);
    return g_steal_pointer(&launch);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    remove(path);
    return 0;
}

void sm_launch_free(SmLaunch *launch)
{
    if (!launch)
        return;
    if (launch->scratch)
        nftw(launch->scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    g_strfreev(launch->command);
    g_strfreev(launch->environment);
    g_free(launch->scratch);
    g_free(launch);
}
