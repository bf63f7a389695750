/* Hides AVX-512, VNNI and AMX from every library of a process, so that it runs as on a laptop.
 * ONNX Runtime has no setting for that. It needs Linux, and `cpuid_fault` in /proc/cpuinfo.
 *
 *   cc -shared -fPIC -o avx2.so benchmarks/avx2.c
 *   LD_PRELOAD=$PWD/avx2.so python benchmarks/parsing.py
 */
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <dlfcn.h>
#include <signal.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

static int (*set_action)(int, const struct sigaction *, struct sigaction *);

/* Marian and pytest would put their own handlers in the place of ours. */
int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    set_action = dlsym(RTLD_NEXT, "sigaction");
    return set_action(number, number == SIGSEGV ? 0 : action, old);
}

sighandler_t signal(int number, sighandler_t handler) {
    struct sigaction old, action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    return sigaction(number, &action, &old) ? SIG_ERR : old.sa_handler;
}

static void answer(int number, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (info->si_code != SI_KERNEL || *(unsigned short *)registers[REG_RIP] != 0xa20f) {
        set_action(number, &(struct sigaction){.sa_handler = SIG_DFL}, 0); /* A real fault. */
        return;
    }
    unsigned leaf = registers[REG_RAX], part = registers[REG_RCX], a, b, c, d;
    syscall(SYS_arch_prctl, ARCH_SET_CPUID, 1);
    __cpuid_count(leaf, part, a, b, c, d);
    syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0);
    if (leaf == 7 && part == 0) b &= ~0xdc230000, c &= ~0x00005842, d &= ~0x03c0010c;
    if (leaf == 7 && part == 1) a = d = 0;
    registers[REG_RAX] = a, registers[REG_RBX] = b, registers[REG_RCX] = c, registers[REG_RDX] = d;
    registers[REG_RIP] += 2;
}

__attribute__((constructor)) static void start(void) {
    struct sigaction action = {.sa_sigaction = answer, .sa_flags = SA_SIGINFO};
    set_action = dlsym(RTLD_NEXT, "sigaction");
    set_action(SIGSEGV, &action, 0);
    if (syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0)) _exit(99);
}
