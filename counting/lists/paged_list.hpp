// Long lists in pages from one pool. The pool is all the memory that a count may use, and a page
// that one ply is done with serves the next, so nothing is ever copied to grow or lost to gaps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "util/platform.hpp"

namespace connectk::counting {

class PagePool {
 public:
  static constexpr std::size_t page_bytes = 16 << 10;

  struct GiveBack {
    PagePool* pool;
    void operator()(void* page) const {
      const std::scoped_lock lock(pool->mutex_);
      pool->spare_.push_back(page);
    }
  };
  using Lease = std::unique_ptr<void, GiveBack>;

  // Some of the bytes are left for the records that are kept of each page. There is at least one.
  explicit PagePool(std::uint64_t bytes)
      : pages_(std::max<std::size_t>(bytes / (page_bytes + 192), 1)), memory_(pages_ * page_bytes) {
    spare_.reserve(pages_);
  }

  // Null when all the pages are in use.
  Lease take() {
    const std::scoped_lock lock(mutex_);
    void* page = nullptr;
    if (!spare_.empty()) {
      page = spare_.back();
      spare_.pop_back();
    } else if (touched_ < pages_) {
      page = static_cast<std::byte*>(memory_.data()) + page_bytes * touched_++;
    }
    return Lease(page, {this});
  }

 private:
  std::size_t pages_;
  Pages memory_;
  std::mutex mutex_;
  std::size_t touched_ = 0;
  std::vector<void*> spare_;
};

// An item's place in a list. The end is the start of the page after the last.
struct ListPlace {
  std::uint32_t page = 0;
  std::uint32_t item = 0;

  friend bool operator==(ListPlace, ListPlace) = default;
};

// No page is empty, but any may be less than full.
template <class Item>
class PagedList {
 public:
  class Reader {
   public:
    Reader(const PagedList& list, ListPlace from, ListPlace to) : list_(&list), at_(from), to_(to) {
      if (!done()) page_ = list.page(at_.page);
    }

    bool done() const { return at_ == to_; }
    const Item* operator->() const { return &page_[at_.item]; }

    void next() {
      if (++at_.item < page_.size()) return;
      at_ = {at_.page + 1, 0};
      if (!done()) page_ = list_->page(at_.page);
    }

   private:
    const PagedList* list_;
    std::span<const Item> page_;
    ListPlace at_;
    ListPlace to_;
  };

  std::uint32_t pages() const { return static_cast<std::uint32_t>(pages_.size()); }
  std::span<const Item> page(std::uint32_t index) const { return pages_[index].items(); }
  ListPlace end() const { return {pages(), 0}; }

  // The first item that is not `before`, in a list where all those that are come first.
  template <class Before>
  ListPlace partition_point(Before before) const {
    const auto found = std::ranges::partition_point(
        pages_, [&](const Page& each) { return before(each.items().back()); });
    if (found == pages_.end()) return end();
    const std::span<const Item> items = found->items();
    return {
        static_cast<std::uint32_t>(found - pages_.begin()),
        static_cast<std::uint32_t>(std::ranges::partition_point(items, before) - items.begin())};
  }

  // False if the pool has no room for it.
  bool push_back(const Item& item, PagePool& pool) {
    if (pages_.empty() || pages_.back().size == PagePool::page_bytes / sizeof(Item)) {
      PagePool::Lease memory = pool.take();
      if (!memory) return false;
      pages_.push_back({std::move(memory)});
    }
    Page& last = pages_.back();
    std::construct_at(static_cast<Item*>(last.memory.get()) + last.size++, item);
    return true;
  }

  void append(PagedList other) { std::ranges::move(other.pages_, std::back_inserter(pages_)); }

  // Gives the earlier pages back to the pool. Places stay as they are, and Readers of the later
  // pages may go on meanwhile.
  void release_before(std::uint32_t index) {
    for (; released_ < index; ++released_) pages_[released_].memory.reset();
  }

 private:
  struct Page {
    PagePool::Lease memory;
    std::size_t size = 0;

    std::span<const Item> items() const { return {static_cast<const Item*>(memory.get()), size}; }
  };

  std::vector<Page> pages_;
  std::uint32_t released_ = 0;
};

}  // namespace connectk::counting
