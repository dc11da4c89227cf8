// Moves the wall clock of one Go process, and leaves its monotonic clock and the machine's alone.
//
// Go asks the kernel's vDSO for the time, not libc, so the usual tools cannot reach it. Preloaded,
// this library maps a second copy of itself and names that copy as the vDSO before Go starts.
// OFFSET_FILE holds the seconds to add, as eight bytes, and is read at each call.
#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// The copy is not relocated, so it cannot call libc.
static long kernel(long call, long a, long b, long c) {
	long result;
	__asm__ volatile("syscall" : "=a"(result) : "a"(call), "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
	return result;
}

int __vdso_clock_gettime(clockid_t clock, struct timespec *now) {
	long result = kernel(SYS_clock_gettime, clock, (long)now, 0);
	if (clock == CLOCK_REALTIME) {
		long offset = 0, file = kernel(SYS_open, (long)OFFSET_FILE, O_RDONLY | O_CLOEXEC, 0);
		kernel(SYS_read, file, (long)&offset, sizeof offset);
		kernel(SYS_close, file, 0, 0);
		now->tv_sec += offset;
	}
	return result;
}

__attribute__((constructor)) static void replace_vdso(int argc, char **argv, char **environment) {
	int self = open(LIBRARY, O_RDONLY);
	void *copy = mmap(0, lseek(self, 0, SEEK_END), PROT_READ | PROT_EXEC, MAP_PRIVATE, self, 0);
	close(self);
	while (*environment++) {
	}
	for (Elf64_auxv_t *entry = (Elf64_auxv_t *)environment; entry->a_type != AT_NULL; entry++) {
		if (entry->a_type == AT_SYSINFO_EHDR) {
			entry->a_un.a_val = (unsigned long)copy;
		}
	}
}
