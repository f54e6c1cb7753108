#include "read/expect.h"

static const char two_processes[] = "7 open(\"a = b\", O_RDONLY) = -1 ENOENT (No such file)\n"
                                    "7 read(3,  <unfinished ...>\n"
                                    "8 write(1, \"x\", 1) = 1\n"
                                    "7 <... read resumed>\"\", 9) = -1 EINTR (Interrupted)\n"
                                    "7 --- SIGCHLD {si_signo=SIGCHLD} ---\n"
                                    "7 exit_group(0) = ?\n"
                                    "7 +++ exited with 0 +++\n";

Test(read_strace, a_trace_for_each_process)
{
    expect_traces("a", two_processes, "open,read,exit_group; write");
}

Test(read_strace, outcomes)
{
    expect_traces("a", two_processes, "open:ENOENT,read:EINTR,exit_group; write:OK",
                  .outcomes = true);
    expect_traces("a", two_processes, "read", .where = FILES("outcome=EINTR"));
}

Test(read_strace, lines_without_an_id_belong_to_the_only_process)
{
    expect_traces("a",
                  "10:00:00.1 brk(NULL) = 0 <0.1>\n"
                  "10:00:00.2 clone(flags=SIGCHLDstrace: Process 8 attached\n"
                  ", tid=0x1) = 8 <0.1>\n"
                  "[pid     8] 10:00:00.3 dup(1) = 3 <0.1>\n"
                  "[pid     7] 10:00:00.4 exit(0) = ?\n"
                  "[pid     7] 10:00:00.5 +++ exited with 0 +++\n"
                  "10:00:00.6 close(3) = 0 <0.1>\n",
                  "brk:OK,clone:OK,exit; dup:OK,close:OK", .outcomes = true);
}

Test(read_strace, children_that_are_not_announced)
{
    expect_traces("a",
                  "vfork( <unfinished ...>\n[pid 8] dup(1) = 3\n[pid 7] <... vfork resumed>) = 8\n"
                  "[pid 7] wait4(8) = 8\n",
                  "vfork,wait4; dup");
    expect_traces("a", "fork() = 8\n[pid 8] dup(1) = 3\n[pid 7] wait4(8) = 8\n", "fork,wait4; dup");
}

Test(read_strace, ids_of_two_files_are_not_one_process)
{
    const char *path = test_path("a", "7 brk(0) = 0\n");
    cr_assert_str_eq(read_as_text(FILES(path, path), (SmReadOptions){0}), "brk; brk");
}

Test(read_strace, the_program_s_output_between_a_call_and_its_result)
{
    expect_traces("a.strace", "write(2, \"no\\n\", 3no\n) = 3\nchatter\nclose(2) = 0\n",
                  "write:OK,close:OK", .outcomes = true);
}

Test(read_strace, truncation)
{
    expect_refusal("a", "brk(0) = 0\nopen(\"/et", "a:2: the last line is incomplete");
}

Test(read_ltrace, nested_calls_count_where_they_begin)
{
    static const char text[] = "1 qsort(0x1, 2 <unfinished ...>\n"
                               "1 sh->getenv@libc.so.6(\"X\") = nil\n"
                               "2 <... fork resumed> ) = 0\n"
                               "1 <... qsort resumed> ) = <void>\n"
                               "2 execve(0x1 <no return ...>\n"
                               "2 --- Called exec() ---\n"
                               "2 close(9) = -1\n";
    expect_traces("a", text, "qsort,getenv; execve,close");
    expect_traces("a", text, "qsort:OK,getenv:NULL; execve,close:FAIL", .outcomes = true);
    g_autoptr(SmReading) reading = sm_read(FILES(test_path("a", text)), NULL, NULL, NULL);
    cr_assert_str_eq(reading->format, "ltrace");
}
