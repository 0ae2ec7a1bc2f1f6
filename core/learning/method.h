// The ways of learning. An algorithm offers one or several.
#pragma once

#include <array>
#include <cstddef>

namespace neurarium {

enum class Method { perceptron, adaline, mlp, cnn, online, batch, growing, kmeans, som };

constexpr bool is_gas(Method method) {
    return method >= Method::online;
}

/// Its only use is to pick one of several overloads.
template <class Kind>
struct Of {};

/// Each choice has a word, which files and the command line share.
constexpr auto words_for(Of<Method> /*kind*/) {
    return std::array{"perceptron", "adaline", "mlp", "cnn", "online", "batch", "growing", "kmeans", "som"};
}

template <class Choice>
constexpr const char* word_for(Choice choice) {
    return words_for(Of<Choice>()).at(static_cast<std::size_t>(choice));
}

} // namespace neurarium
