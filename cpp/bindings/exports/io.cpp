// The parts of reading and writing files that js/io leaves to C++. A header is passed as its bytes in every call.
#include "bindings/exports.h"
#include "core/python_text.h"
#include "io/bytes.h"
#include "io/npy_header.h"
#include "io/partial_read.h"
#include "io/serialize.h"
#include "io/sniff.h"
#include "io/zip.h"
#include "kernels/checksums.h"

namespace nd::bindings {
namespace {

using namespace io;
using MaybeDType = std::optional<DType>;

// Positions in a file are numbers in JavaScript, not bigints.
double number(std::int64_t position) { return static_cast<double>(position); }

NpyHeader headerOf(const Tensor& bytes, MaybeDType voidAs) { return parseNpyHeader(bytesOf(bytes), voidAs, {}); }

auto describeNpy(const Tensor& bytes, MaybeDType voidAs, std::optional<std::int64_t> fileSize) {
  const NpyHeader header = parseNpyHeader(bytesOf(bytes), voidAs, fileSize);
  return std::tuple(header.item.dtype, std::vector<double>(header.shape.begin(), header.shape.end()),
                    number(header.dataBytes), swapsBytes(header.item.decoding), header.isFortran);
}

void decodeNpyItems(const Tensor& bytes, MaybeDType voidAs, const Tensor& items) {
  requireWritable(items);
  decodeItems(headerOf(bytes, voidAs).item.decoding, items.data(), items.size());
}

auto planNpyRead(const Tensor& bytes, MaybeDType voidAs, const std::vector<IndexPart>& index) {
  const NpyHeader header = headerOf(bytes, voidAs);
  const ReadPlan plan = planRead(header.item.dtype, select(header, index));
  std::vector<std::tuple<double, double, Index, Index>> requests;
  requests.reserve(plan.requests.size());
  for (const auto& [start, end, first, count] : plan.requests) requests.emplace_back(start, end, first, count);
  return std::tuple(plan.result, plan.pieces, plan.layout, requests);
}

void placeRequest(const Tensor& result, const Tensor& pieces, const Tensor& layout, const std::vector<double>& request,
                  const Tensor& bytes) {
  requireWritable(result);
  placePieces({result, pieces, layout, {}},
              {request[0], request[1], static_cast<Index>(request[2]), static_cast<Index>(request[3])}, bytes);
}

auto zipEntries(const Tensor& bytes, std::int64_t start, std::int64_t size, std::int64_t shift) {
  std::vector<std::tuple<std::string, bool, double, double, double, double, double, double, std::string>> rows;
  for (const auto& [member, nameCrc, limit, refusal] : readZipDirectory(bytesOf(bytes), {start, size, shift})) {
    rows.emplace_back(member.name, member.isDeflated, member.crc, number(member.packedSize), number(member.size),
                      number(member.start), nameCrc, number(limit), refusal);
  }
  return rows;
}

Tensor zipRecord(const std::string& kind, const std::string& name, bool isDeflated, std::int64_t crc,
                 std::int64_t packedSize, std::int64_t size, std::int64_t start) {
  const auto write = kind == "local" ? writeLocalHeader : kind == "entry" ? writeZipEntry : writeDescriptor;
  return tensorOf(write({name, isDeflated, static_cast<std::uint32_t>(crc), packedSize, size, start}));
}

const Export kExports[] = {
    exported("digest(a)", digest),
    exported(
        "excerpt(text)", +[](const std::string& text) { return excerpt(text); }),
    exported(
        "npyDataStart(start)", +[](const Tensor& start) { return npyDataStart(bytesOf(start)); }),
    exported(
        "npyHoldsPickle(header)", +[](const Tensor& header) { return holdsPickle(bytesOf(header)); }),
    exported("describeNpy(header, voidAs, fileSize)", describeNpy),
    exported(
        "emptyForNpy(header, voidAs)",
        +[](const Tensor& bytes, MaybeDType voidAs) { return emptyForData(headerOf(bytes, voidAs)); }),
    exported("decodeNpyItems(header, voidAs, items)", decodeNpyItems),
    exported("planNpyRead(header, voidAs, index)", planNpyRead),
    exported("placeRequest(result, pieces, layout, request, bytes)", placeRequest),
    exported(
        "npyPiece(a, number)", +[](const Tensor& a, int piece) { return npyPiece(a, piece); }),
    exported(
        "crc32(bytes, before)",
        +[](const Tensor& bytes, std::int64_t before) {
          return kernels::crc32(bytesOf(bytes), static_cast<std::uint32_t>(before));
        }),
    exported(
        "requireFileKind(kind, start)",
        +[](int kind, const Tensor& start) { requireFileKind(static_cast<FileKind>(kind), bytesOf(start)); }),
    exported(
        "findZipDirectory(tail, fileSize)",
        +[](const Tensor& tail, std::int64_t fileSize) {
          const ZipDirectory found = findZipDirectory(bytesOf(tail), fileSize);
          return std::vector{number(found.start), number(found.size), number(found.shift)};
        }),
    exported(
        "zipTailStart(tail, fileSize)",
        +[](const Tensor& tail, std::int64_t fileSize) { return number(zipTailStart(bytesOf(tail), fileSize)); }),
    exported(
        "requireArchiveEnd(before)", +[](const Tensor& before) { requireArchiveEnd(bytesOf(before)); }),
    exported("zipEntries(bytes, start, size, shift)", zipEntries),
    exported(
        "zipLocalLengths(bytes)",
        +[](const Tensor& bytes) {
          const LocalLengths lengths = readLocalHeader(bytesOf(bytes));
          return std::pair(lengths.name, lengths.extra);
        }),
    exported("zipRecord(kind, name, isDeflated, crc, packedSize, size, start)", zipRecord),
    exported(
        "zipEnd(count, start, size)", +[](std::int64_t count, std::int64_t start,
                                          std::int64_t size) { return tensorOf(writeZipEnd(count, start, size)); }),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
