#include "ui/labs/speed/kept_ladders.h"

#include "ui/views/numbers.h"

#include <QJsonObject>

#include <algorithm>

namespace neurarium {
namespace {

/// 0 stands for not timed.
double time_in(const QJsonValue& value) {
    return value.toDouble() > 0 ? std::clamp(value.toDouble(), 1e-15, 1e6) : 0;
}

QJsonObject bandwidth_json(const Bandwidth& result) {
    QJsonObject object{{"bytes", result.bytes}, {"seconds", result.seconds}, {"min", result.min}, {"max", result.max}};
    if (result.trouble)
        object[result.wrong ? "wrong" : "unsupported"] = text_of(result.trouble->message);
    return object;
}

Bandwidth bandwidth_in(const QJsonValue& object) {
    Bandwidth result{.bytes = std::clamp(object["bytes"].toDouble(), 1.0, 1e15),
                     .seconds = time_in(object["seconds"]),
                     .min = time_in(object["min"]),
                     .max = time_in(object["max"]),
                     .wrong = object["wrong"].isString()};
    if (const QJsonValue why = object[result.wrong ? "wrong" : "unsupported"]; why.isString())
        result.trouble = {why.toString().toStdString()};
    return result;
}

QJsonObject ladder_json(const LadderKey& key, const Ladder& ladder) {
    QJsonArray rungs;
    for (const Bandwidth& rung : ladder.rungs)
        rungs << bandwidth_json(rung);
    QJsonArray trees;
    for (const TreeRatio& tree : ladder.trees)
        trees << QJsonObject{{"one_by_one", tree.one_by_one}, {"tree", tree.tree}};
    return {{"device", text_of(key.device)},
            {"scalar", key.scalar},
            {"size_setting", key.size},
            {"hardware", text_of(ladder.device.hardware)},
            {"uses", text_of(ladder.device.uses)},
            {"gpu_form", ladder.gpu_form},
            {"size", qint64{ladder.size}},
            {"repeats", ladder.repeats},
            {"copy", bandwidth_json(ladder.copy)},
            {"rungs", rungs},
            {"trees", trees},
            {"launch", ladder.launch},
            {"noise", ladder.noise ? text_of(*ladder.noise) : QJsonValue()}};
}

Ladder ladder_in(const LadderKey& key, const QJsonValue& object) {
    Ladder ladder{.device = {.spec = parse_device(key.device),
                             .uses = object["uses"].toString().toStdString(),
                             .hardware = object["hardware"].toString().toStdString()},
                  .gpu_form = object["gpu_form"].toBool(),
                  .size = object["size"].toInteger(),
                  .repeats = object["repeats"].toInt(),
                  .copy = bandwidth_in(object["copy"]),
                  .launch = time_in(object["launch"])};
    ladder.device.spec.scalar = key.scalar;
    for (int place = 0; Bandwidth & rung : ladder.rungs)
        rung = bandwidth_in(object["rungs"][place++]);
    for (int place = 0; const int count : tree_counts) {
        const QJsonValue times = object["trees"][place++];
        const TreeRatio tree{count, time_in(times["one_by_one"]), time_in(times["tree"])};
        if (tree.one_by_one == 0 || tree.tree == 0)
            break;
        ladder.trees.push_back(tree);
    }
    if (object["noise"].isString())
        ladder.noise = object["noise"].toString().toStdString();
    return ladder;
}

} // namespace

QJsonArray ladders_json(const KeptLadders& ladders) {
    QJsonArray list;
    for (const auto& [key, ladder] : ladders.all) {
        QJsonObject object = ladder_json(key, ladder);
        object["shown"] = key == ladders.shown;
        list << object;
    }
    return list;
}

KeptLadders ladders_in(const QJsonArray& list) {
    KeptLadders ladders;
    for (const QJsonValue object : list) {
        const LadderKey key{object["device"].toString().toStdString(), object["scalar"].toBool(),
                            object["size_setting"].toInt()};
        ladders.all[key] = ladder_in(key, object);
        if (object["shown"].toBool())
            ladders.shown = key;
    }
    return ladders;
}

} // namespace neurarium
