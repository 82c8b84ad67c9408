/* Linked into a C or C++ solution on Unix. It tells a stack overflow from any other bad access, and
 * flushes stdout after each line if asked to. It is valid in both languages, and adds no name to the
 * program. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/uio.h>

#if defined(__APPLE__) && defined(__x86_64__)
#define STACK_POINTER(context) ((context)->uc_mcontext->__ss.__rsp)
#elif defined(__APPLE__)
#define STACK_POINTER(context) ((context)->uc_mcontext->__ss.__sp)
#elif defined(__x86_64__)
#define STACK_POINTER(context) ((context)->uc_mcontext.gregs[REG_RSP])
#else
#define STACK_POINTER(context) ((context)->uc_mcontext.sp)
#endif

static char spare_stack[1 << 16];
/* A stack pointer below this address has used up the stack. */
static uintptr_t nearly_full;

/* Says if the stack is full, and ends the program as the signal would have. */
static void on_bad_access(int number, siginfo_t *info, void *context) {
    static char message[] = "ojkit: stack overflow\n";
    struct iovec text = {message, sizeof message - 1};
    /* Only the main thread has the spare stack. */
    int is_main_thread = (uintptr_t)&text - (uintptr_t)spare_stack < sizeof spare_stack;
    (void)info;
    if (is_main_thread && (uintptr_t)STACK_POINTER((ucontext_t *)context) < nearly_full) {
        /* Many a solution has a variable called write, and none has one called writev. */
        if (writev(2, &text, 1) < 0) return;
    }
    raise(number);
}

__attribute__((constructor(101))) static void watch_the_stack(void) {
    static struct sigaction action;
    static stack_t spare;
    struct rlimit size;
    /* A sanitizer has a handler of its own. */
    if (sigaction(SIGSEGV, 0, &action) != 0 || action.sa_handler != SIG_DFL) return;
    if (getrlimit(RLIMIT_STACK, &size) != 0) return;
    nearly_full = (uintptr_t)&size - size.rlim_cur / 8 * 7;
    spare.ss_sp = spare_stack;
    spare.ss_size = sizeof spare_stack;
    action.sa_sigaction = on_bad_access;
    action.sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
    if (sigaltstack(&spare, 0) == 0) sigaction(SIGSEGV, &action, 0);
}

__attribute__((constructor(101))) static void print_at_once_if_asked(void) {
    if (getenv("OJKIT_UNBUFFERED")) setvbuf(stdout, 0, _IOLBF, BUFSIZ);
}
