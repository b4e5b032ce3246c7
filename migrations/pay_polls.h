// Migration 26: a pay poll's counts name their amounts, where they had a place for each bucket.
#pragma once

#include "lib/store/transaction.h"

namespace breakroom::migrations {

void convert_pay_polls(WriteTx& tx);

}  // namespace breakroom::migrations
