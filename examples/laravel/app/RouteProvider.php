<?php

namespace App;

use Illuminate\Support\Facades\Route;
use Illuminate\Support\ServiceProvider;

class RouteProvider extends ServiceProvider
{
    public function boot(): void
    {
        Route::prefix('api')->middleware(RequireToken::class)->group(base_path('routes/api.php'));
    }
}
