<?php

// Debian's Laravel, from PHP's include path. With Composer, require vendor/autoload.php in its place.
require_once 'Illuminate/autoload.php';
require_once __DIR__.'/../app/Vendor.php';
require_once __DIR__.'/../app/RequireToken.php';
require_once __DIR__.'/../app/RouteProvider.php';

use Illuminate\Contracts;
use Illuminate\Foundation;

$app = new Foundation\Application(dirname(__DIR__));
$app->useStoragePath(env('EXAMPLE_DATA', $app->storagePath()));
$app->singleton(Contracts\Http\Kernel::class, Foundation\Http\Kernel::class);
$app->singleton(Contracts\Console\Kernel::class, Foundation\Console\Kernel::class);
$app->singleton(Contracts\Debug\ExceptionHandler::class, Foundation\Exceptions\Handler::class);

return $app;
