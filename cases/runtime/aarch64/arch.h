#pragma once

#define SIGNAL_HANDLER_ATTRIBUTES
