#include "api/machine.hpp"

#include <algorithm>
#include <limits>

#if defined(__wasi__)

namespace volery::core {

std::size_t usable_cores() { return 1; }
std::uint64_t usable_memory_bytes() { return SIZE_MAX; }

}  // namespace volery::core

#elif defined(_WIN32)

#include <windows.h>

#include <bit>

namespace volery::core {

std::size_t usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return allowed != 0 ? std::popcount(allowed) : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

std::uint64_t usable_memory_bytes() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  return GlobalMemoryStatusEx(&memory) != 0 ? memory.ullTotalPhys : SIZE_MAX;
}

}  // namespace volery::core

#else

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <locale>
#include <string>
#include <vector>

namespace volery::core {
namespace {

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

// The folders of this process's control group and of its parents, whose limits bind it too.
// Version 2 has one tree for all controllers, version 1 a tree for each.
std::vector<std::string> control_group_folders(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {  // number:controllers:/path
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first + 1, second - first - 1);
    const bool listed = (',' + controllers + ',').find(',' + controller + ',') != std::string::npos;
    if (!listed && !controllers.empty()) continue;
    const std::string root = listed ? "/sys/fs/cgroup/" + controller : "/sys/fs/cgroup";
    const std::string path = line.substr(second + 1) + '/';
    for (std::size_t end = 0; end < path.size(); ++end) {
      if (path[end] == '/') folders.push_back(root + path.substr(0, end + 1));
    }
  }
  return folders;
}

// The positive numbers that a file begins with. "max" and -1 stand for no limit.
std::vector<std::uint64_t> limits_in(const std::string& path) {
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  std::vector<std::uint64_t> limits;
  for (std::int64_t limit = 0; file >> limit && limit > 0;) {
    limits.push_back(static_cast<std::uint64_t>(limit));
  }
  return limits;
}

std::uint64_t control_group_cores() {
  std::uint64_t cores = kUnlimited;
  for (const std::string& folder : control_group_folders("cpu")) {
    std::vector<std::uint64_t> quota_and_period;
    for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
      for (const std::uint64_t limit : limits_in(folder + file)) quota_and_period.push_back(limit);
    }
    if (quota_and_period.size() != 2) continue;
    cores = std::min(cores, (quota_and_period[0] - 1) / quota_and_period[1] + 1);
  }
  return cores;
}

std::uint64_t affinity_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<std::uint64_t>(CPU_COUNT(&allowed));
  }
#endif
  return static_cast<std::uint64_t>(std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L));
}

}  // namespace

std::size_t usable_cores() { return std::min(affinity_cores(), control_group_cores()); }

std::uint64_t usable_memory_bytes() {
  std::uint64_t bytes = kUnlimited;
  if (const long pages = sysconf(_SC_PHYS_PAGES); pages > 0) {
    bytes = static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  }
  for (const std::string& folder : control_group_folders("memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      for (const std::uint64_t limit : limits_in(folder + file)) bytes = std::min(bytes, limit);
    }
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

}  // namespace volery::core

#endif
